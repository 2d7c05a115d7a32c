package hooks

import (
	"cmp"
	"os"
	"slices"

	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// reportArrival says what changed since the commit before, which need not exist.
// theirs is the commit that was merged in, or "".
func reportArrival(m *memory.Memory, before, theirs string) error {
	from, errFrom := m.Objects.Resolve(before)
	head, errHead := m.Head()
	changes, err := m.Diff(from, head)
	if err := cmp.Or(errFrom, errHead, err); err != nil {
		return err
	}
	report := arrival.None()
	if err := report.Record(m, from, theirs, changes); err != nil {
		return err
	}
	report.Print(term.InertWriter(os.Stderr))
	if slices.ContainsFunc(changes, func(change git.Change) bool { return change.Path == policy.File }) {
		_, err = install.Repair(m, install.Guards) // new private paths have to stay out of `git add`
	}
	return err
}

func reportCheckout(m *memory.Memory, from, to string, movedHead bool) error {
	switch {
	case !movedHead:
		return reportUncommitted(m)
	case m.Rebasing(): // post-rewrite reports a rebase, once it is whole
		return watchRebase(m)
	case from == to:
		return nil
	case git.IsNull(from):
		if err := m.AcceptClone(to); err != nil {
			return err
		}
	}
	return reportArrival(m, from, "")
}

// reportUncommitted names the persona changes that a squash, or a checkout of files, has put in the folder.
func reportUncommitted(m *memory.Memory) error {
	dirty, err := m.DirtyPaths()
	if err != nil {
		return err
	}
	return reportPersona(m, dirty)
}

func reportPersona(m *memory.Memory, dirty []string) error {
	report := arrival.None()
	err := report.NoticePersona(m, persona.Update{Dirty: dirty, Lazy: true})
	report.Print(term.InertWriter(os.Stderr))
	return err
}
