package syncer

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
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
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if m.Merging() {
		return nil, m.RequireFinished()
	}
	unreviewed, errUnreviewed := m.Unreviewed()
	allHeld, errHeld := heldChanges(m)
	if err := cmp.Or(errUnreviewed, errHeld); err != nil {
		return nil, err
	}
	result := &AcceptResult{Accepted: []string{}, Released: []string{}}
	chosen := func(path string) bool { return len(paths) == 0 || slices.Contains(paths, path) }
	for _, change := range unreviewed {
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
	if slices.ContainsFunc(allHeld, func(held Held) bool { return held.unreadable && chosen(held.Path) }) {
		return nil, fault.Usage("bad_policy", "the remote's policy cannot be read here, so every guard would refuse once it arrived").
			Reassure("nothing was accepted").
			Hint("git memory review", "mend "+policy.File+" where it was changed, or upgrade git-memory here; then sync again")
	}
	if len(result.Released) > 0 {
		if err := release(m, allHeld); err != nil {
			return nil, err
		}
	}
	if err := m.AcceptPersona(result.Accepted); err != nil {
		return nil, err
	}
	return result, RefreshGuards(m)
}

// release lets held commits in: the memory's own branch at the next pull, and any
// other as far as its tracking ref.
func release(m *memory.Memory, held []Held) error {
	up, err := m.Upstream()
	if err != nil {
		return err
	}
	for _, change := range held {
		tracking := memory.Upstream{Remote: up.Remote, Branch: change.Branch}.TrackingRef()
		known, err := m.Objects.Resolve(tracking)
		if err == nil && change.Branch == up.Branch {
			err = m.Persona().Approve(change.tip)
		} else if err == nil {
			err = m.UpdateRefs(git.RefUpdate{Ref: tracking, From: known, To: change.tip})
		}
		if err != nil {
			return err
		}
	}
	return m.DeleteRefs(guard.HeldRefs)
}
