package syncer

import (
	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/worktree"
)

// Begin checks git, takes the lock, and clears what a killed git left.
func Begin(m *memory.Memory) (unlock func(), err error) {
	if _, err := git.Installed(); err != nil {
		return nil, err
	}
	if unlock, err = worktree.Lock(m); err != nil {
		return nil, err
	}
	if _, err := worktree.RemoveStaleLocks(m); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (s *syncer) preflight() error {
	if _, err := s.Policy(); err != nil {
		return err
	}
	if !s.DryRun {
		checks, err := install.Repair(s.Memory, install.Guards)
		if err != nil {
			return err
		}
		for _, check := range checks {
			if check.Fixed {
				s.warn("mended a guard: " + check.Message)
			}
		}
		notices, err := conflict.TakeNotices(s.Memory)
		if err != nil {
			return err
		}
		s.warn(notices...)
	}
	state, err := conflict.Load(s.Memory)
	if err == nil && s.Merging() && !s.DryRun {
		err = settleRoutine(s.Memory, &state, &s.result.Report)
	}
	if err == nil {
		err = state.Err()
	}
	if err == nil && s.Merging() && !s.DryRun { // all is decided, and only the commit is missing
		err = finishMerge(s.Memory, state, &s.result.Report)
	}
	if err == nil {
		err = s.RequireSettled()
	}
	if err != nil {
		return err
	}
	if s.up, err = RequireBranch(s.Memory); err == nil && s.up.Remote == "" {
		return fault.Decide("no_remote", "this memory has no remote yet: ask the owner for the URL of a private git repo").
			Reassure("the notes stay on this device until then").
			Hint("git memory init URL", "git memory export FILE  # one file to carry by hand, without any remote")
	}
	return err
}

func RequireBranch(m *memory.Memory) (memory.Upstream, error) {
	up, err := m.Upstream()
	if err == nil && up.Local == "" {
		err = fault.Decide("detached_head", "this folder is not on a branch, so its notes have nowhere to sync to").
			Reassure("nothing was changed; doctor goes back to the branch and brings these notes along").Hint("git memory doctor --fix")
	}
	return up, err
}

// RefreshGuards makes the guards follow a policy that may have changed.
func RefreshGuards(m *memory.Memory) error {
	m.ForgetPolicy()
	_, err := install.Repair(m, install.Guards)
	return err
}
