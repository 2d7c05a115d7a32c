package syncer

import (
	"cmp"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
)

// resolveRoutine settles what a plain git pull left open, and needs no owner.
func resolveRoutine(m *memory.Memory, state *conflict.State, report *arrival.Report) error {
	local, errLocal := m.Local()
	rules, errRules := m.Policy()
	if err := cmp.Or(errLocal, errRules); err != nil || state.Mine == "" || state.Theirs == "" {
		return err
	}
	var open []conflict.Conflict
	for _, c := range state.Open {
		if _, settled := state.Decided[c.Path]; settled {
			continue
		}
		if !local.Has(c.Path) && !rules.IsData(c.Path) {
			open = append(open, c)
			continue
		}
		onDisk, err := storeFile(m, c.Path)
		if err != nil {
			return err
		}
		if c.Mine, err = mineNow(m, c, onDisk); err != nil {
			return err
		}
		routine, ok, err := state.Decide(m, local, c)
		if err != nil {
			return err
		} else if !ok {
			open = append(open, c)
			continue
		}
		if err := m.NoteLocalBases(routine.Parted); err != nil {
			return err
		}
		if err := state.Apply(m, git.Change{Path: c.Path, Old: onDisk, New: routine.Version}, routine.Version); err != nil {
			return err
		}
		report.Warn(routine.Notices...)
	}
	state.Open = open
	return nil
}
