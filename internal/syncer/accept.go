package syncer

import (
	"errors"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/policy"
)

// AcceptResult names the files whose changes the owner has now accepted.
type AcceptResult struct {
	Accepted []string `json:"accepted"`
	// Released are changes that were held back. The next pull brings them.
	Released []string `json:"released"`
}

// Accept records that the owner has seen the changes to these files, or to all
// when there are none.
func Accept(m *memory.Memory, paths []string) (*AcceptResult, error) {
	unlock, err := Begin(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if m.Merging() {
		return nil, fault.Decide("conflict", "a merge is still open, and what it brings can be accepted once its conflicts are settled").Hint("git memory review")
	}
	committed, err := unreviewed(m)
	if err != nil {
		return nil, err
	}
	allHeld, err := heldChanges(m)
	if err != nil {
		return nil, err
	}
	result := &AcceptResult{Accepted: []string{}, Released: []string{}}
	chosen := func(path string) bool { return len(paths) == 0 || slices.Contains(paths, path) }
	for _, change := range committed {
		if chosen(change.Path) {
			result.Accepted = append(result.Accepted, change.Path)
		}
	}
	for _, held := range allHeld {
		if chosen(held.Path) {
			result.Released = append(result.Released, held.Path)
		}
	}
	for _, path := range paths {
		if !slices.Contains(result.Accepted, path) && !slices.Contains(result.Released, path) {
			return nil, fault.Usage("nothing_to_accept", "no change to "+path+" awaits review").Hint("git memory review")
		}
	}
	if len(result.Released) > 0 && len(result.Released) < len(allHeld) {
		return nil, fault.Usage("usage", "changes that are held back arrive together, so they are accepted together").Hint("git memory review", "git memory accept")
	}
	if slices.ContainsFunc(allHeld, func(held Held) bool {
		return held.Path == policy.File && chosen(held.Path) && strings.HasPrefix(held.Reason, guard.Unreadable)
	}) {
		return nil, fault.Usage("bad_policy", "the remote's policy cannot be read here, so every guard would refuse once it arrived").
			Reassure("nothing was accepted").
			Hint("git memory review", "mend "+policy.File+" where it was changed, or upgrade git-memory here; then sync again")
	}
	if len(result.Released) > 0 {
		if err := release(m, allHeld); err != nil {
			return nil, err
		}
	}
	if err := acceptPaths(m, result.Accepted); err != nil {
		return nil, err
	}
	return result, RefreshGuards(m)
}

func acceptPaths(m *memory.Memory, paths []string) error {
	m.ForgetPolicy()
	defer m.ForgetPolicy()
	rules, err := m.Policy()
	if err == nil {
		_, err = m.Persona().Settle(rules, func(path string) bool { return slices.Contains(paths, path) })
	}
	return err
}

// acceptDecision accepts the files that the owner has just decided on, except
// those that awaited review before: the decision did not cover that change.
func acceptDecision(m *memory.Memory, paths []string, awaitedBefore []git.Change) error {
	earlier := git.Paths(awaitedBefore)
	err := acceptPaths(m, slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return slices.Contains(earlier, path) }))
	return errors.Join(err, RefreshGuards(m))
}

// release lets held commits in: the memory's own branch at the next pull, and any
// other as far as its tracking ref.
func release(m *memory.Memory, held []Held) error {
	up, err := m.Upstream()
	if err != nil {
		return err
	}
	for _, change := range held {
		tip, err := m.Objects.Resolve(guard.HeldRefs + change.Branch)
		if err != nil {
			return err
		}
		if change.Branch == up.Branch {
			err = m.Persona().Approve(tip)
		} else {
			err = m.SetRef(memory.Upstream{Remote: up.Remote, Branch: change.Branch}.TrackingRef(), tip)
		}
		if err != nil {
			return err
		}
	}
	return m.DeleteRefs(guard.HeldRefs)
}
