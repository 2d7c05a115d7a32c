package syncer

import (
	"errors"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
)

// judge stops the round if what the remote has must not be merged.
func (s *syncer) judge(p plan, g *guard.Guard) error {
	if p.Behind == 0 {
		return nil
	}
	if p.incoming.Base == "" && p.head != "" && s.IsShallow() {
		return fault.Decide("unrelated", "this repo has only the end of its history, and too little of it to merge with "+s.up.Name()).
			Reassure("nothing was changed on either side").Hint("git fetch --unshallow", "git memory sync")
	}
	if p.incoming.Base == "" && (p.head != "" || p.Uncommitted > 0) {
		return s.unrelated(p.incoming.Tip)
	}
	if s.PushOnly {
		return fault.Remote("rejected", s.up.Name()+" has "+term.Count(p.Behind, "commit")+" that this device lacks, so a push alone cannot go through").
			Reassure("nothing was changed on either side").Hint("git memory sync")
	}
	if s.DryRun {
		for _, hold := range p.incoming.Holds {
			s.warn("the sync would stop until the owner has seen " + hold.Path + ": " + hold.Reason)
		}
		return s.preview(p)
	}
	if len(p.incoming.Holds) > 0 {
		return errors.Join(g.Admit(p.incoming), s.preview(p))
	}
	return g.Admit(p.incoming)
}

// unrelated never offers to merge what may be the notes of two projects.
func (s *syncer) unrelated(tip string) error {
	index, err := s.Objects.Lookup(tip, "MEMORY.md")
	if err != nil {
		return err
	}
	url := term.ShellQuote(remote.Shown(s.up.URL))
	stop := func(whose string) *fault.Error {
		return fault.Decide("unrelated", s.up.Name()+" has a history of its own, "+whose).Reassure("nothing was changed on either side")
	}
	keepBoth, takeTheirs := "git memory join "+url+" --merge  # keep both", "git memory join "+url+" --replace --yes  # take the remote's, after a backup"
	switch kind := harness.SiteAround(s.Root).Kind; {
	case remote.IsShared(s.up.Branch) && (kind == harness.Project || kind == harness.Agent):
		return stop("from another device or another checkout").Hint(keepBoth, takeTheirs, "git memory init --name NAME  # if that is the memory of something else")
	case index.Exists() && kind == harness.Project:
		return stop("which may be another project's memory").Detail("if the owner knows it to be this project's, from another device, join shows the choices").
			Hint("git memory init " + url + " --all  # gives each project a branch of its own there")
	}
	return stop("such as a host's starter README or another device's memory").Hint(keepBoth, takeTheirs)
}

// preview reports the persona changes that have not arrived yet.
func (s *syncer) preview(p plan) (err error) {
	s.result.Persona, err = arrival.DescribePersona(s.Memory, p.incoming.Tip, p.incoming.Changes)
	return err
}

// foresee reports what a real sync would delete, warn of, and stop at.
func (s *syncer) foresee(p plan, f Folder) error {
	arriving, _, err := s.SplitLocal(p.incoming.Changes)
	if err != nil {
		return err
	}
	s.result.Deleted = slices.DeleteFunc(f.Guard.Deleted(arriving), f.held.Has)
	if p.Ahead+p.Uncommitted == 0 {
		return nil
	}
	mine, base := p.head, p.incoming.Tip
	if p.Uncommitted > 0 {
		tree, err := f.rehearse(p.head)
		if err != nil {
			return err
		}
		if mine, err = s.CommitTree(tree, "git-memory: a dry run\n", git.Bookkeeper(), p.head); err != nil {
			return err
		}
	}
	if p.Behind > 0 {
		if err := s.foreseeMerge(mine, p.incoming.Tip); err != nil {
			return err
		}
		base = p.incoming.Base
	}
	sent, err := s.Diff(base, mine)
	if err != nil || s.PullOnly {
		return err
	}
	s.result.DeletedOnRemote = f.Guard.Deleted(sent)
	cautions, err := f.Guard.Outgoing(sent)
	s.warn(cautions...)
	return err
}

func (s *syncer) foreseeMerge(mine, theirs string) error {
	merged, err := conflict.Merge(s.Memory, mine, theirs)
	if err != nil {
		return err
	}
	state, err := merged.State(s.Memory)
	if err == nil {
		s.result.Conflicts, err = describeConflicts(s.Memory, state)
	}
	return err
}
