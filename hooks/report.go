package hooks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// reportArrival says what changed since the commit before, which need not exist.
func reportArrival(m *memory.Memory, before string) error {
	from, err := m.Objects.Resolve(before)
	if err != nil {
		return err
	}
	head, err := m.Head()
	if err != nil {
		return err
	}
	changes, err := m.Diff(from, head)
	if err != nil {
		return err
	}
	report := arrival.None()
	if err := report.Record(m, changes); err != nil {
		return err
	}
	report.Print(term.InertWriter(os.Stderr))
	if slices.ContainsFunc(changes, func(change git.Change) bool { return change.Path == policy.File }) {
		_, err = install.Repair(m, install.Guards) // new private paths have to stay out of `git add`
	}
	return err
}

func reportCheckout(m *memory.Memory, from, to string, movedHead bool) error {
	if !movedHead || from == to {
		return nil
	}
	if !m.Rebasing() { // post-rewrite reports a rebase, once it is whole
		return reportArrival(m, from)
	}
	// A rebase that keeps no commit may end without that hook.
	if strategy, _ := os.ReadFile(filepath.Join(m.Dir, "rebase-merge", "strategy")); strings.TrimSpace(string(strategy)) != "ours" {
		return nil
	}
	backup := memory.BackupRef("rebase", from)
	return warn([]string{"-s ours drops this device's unpushed commits; they are kept in " + backup}, m.SetRef(backup, from))
}

func exposeRunningMerge(m *memory.Memory) error {
	if heads := conflict.HeadsOfRunningMerge(); len(heads) > 0 {
		return m.Persona().Expose(heads[0])
	}
	return nil
}

// reportSquash names the persona changes that `--squash` has left uncommitted.
func reportSquash(m *memory.Memory) error {
	if err := exposeRunningMerge(m); err != nil {
		return err
	}
	changes, from, err := m.UncommittedArrivals()
	if err != nil {
		return err
	}
	report := arrival.None()
	report.Persona, err = arrival.DescribePersona(m, from, changes)
	report.Print(term.InertWriter(os.Stderr))
	return err
}

// reportRebaseLosses catches what pre-rebase cannot foresee, such as a stopped
// rebase that was finished by hand. It keeps the old commit as a backup.
func reportRebaseLosses(m *memory.Memory) error {
	up, err := m.Upstream()
	if err != nil {
		return err
	}
	var sides [2]string
	for i, name := range []string{"ORIG_HEAD", up.TrackingRef()} {
		if sides[i], err = m.Objects.Resolve(name); err != nil || sides[i] == "" {
			return err
		}
	}
	if onto, err := m.IsAncestor(sides[1], "HEAD"); err != nil || !onto {
		return err
	}
	base, err := m.MergeBase(sides[0], sides[1])
	if err != nil {
		return err
	}
	var warnings []string
	for i, whose := range []string{"this device's", "the remote's"} {
		dropped, err := conflict.Dropped(m, base, sides[i], "HEAD")
		if err != nil {
			return err
		}
		for _, c := range dropped {
			warnings = append(warnings, fmt.Sprintf("the rebase dropped %s change to %s; it is in: git show %s", whose, c.Path, term.ShellQuote(sides[i][:12]+":"+c.Path)))
		}
	}
	if len(warnings) == 0 {
		return nil
	}
	return warn(warnings, m.SetRef(memory.BackupRef("rebase", sides[0]), sides[0]))
}
