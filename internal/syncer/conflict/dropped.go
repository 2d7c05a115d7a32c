package conflict

import (
	"bytes"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/merge"
)

// Dropped lists the files whose change from base to side is missing in result.
func Dropped(m *memory.Memory, base, side, result string) ([]Conflict, error) {
	changes, err := m.Diff(base, side)
	if err != nil {
		return nil, err
	}
	return missingIn(m, result, changes)
}

// findDropped adds the remote's changes that the merge leaves out, as `-s ours` does.
func (s *State) findDropped(m *memory.Memory, found map[string]Conflict) error {
	base, err := m.MergeBase(s.Mine, s.Theirs)
	if err != nil {
		return err
	}
	theirChanges, err := m.Diff(base, s.Theirs)
	if err != nil {
		return err
	}
	staged, err := m.Staged(s.Mine)
	if err != nil {
		return err
	}
	taken := make(map[string]bool, len(staged))
	for _, change := range staged {
		taken[change.Path] = true
	}
	dropped, err := missingIn(m, s.Mine, slices.DeleteFunc(theirChanges, func(change git.Change) bool {
		_, known := found[change.Path]
		return known || taken[change.Path]
	}))
	for _, c := range dropped {
		found[c.Path] = c
	}
	return err
}

// missingIn returns the changes that commit lacks, with its version as Mine.
func missingIn(m *memory.Memory, commit string, changes []git.Change) (missing []Conflict, err error) {
	for _, change := range changes {
		c := Conflict{Path: change.Path, Base: change.Old, Theirs: change.New}
		if c.Mine, err = m.Objects.Lookup(commit, c.Path); err != nil {
			return nil, err
		}
		if lacks, err := c.mineLacksTheirs(m); err != nil {
			return nil, err
		} else if lacks {
			missing = append(missing, c)
		}
	}
	return missing, nil
}

func (c Conflict) mineLacksTheirs(m *memory.Memory) (bool, error) {
	if c.Mine == c.Base || !c.Mine.IsBlob() || !c.Theirs.IsBlob() || c.Mine.ID == c.Theirs.ID {
		return c.Mine == c.Base, nil // else it was renamed here, or is the same
	}
	rules, err := m.Policy()
	if err != nil {
		return false, err
	}
	base, mine, theirs, err := c.Texts(m)
	if rules.IsData(c.Path) { // a value that gave way was named then
		return !bytes.Equal(merge.Data(c.Path, base, theirs, mine).Text, mine), err
	}
	result := merge.Files(c.Path, base, mine, theirs)
	return len(result.Clashes) > 0 || !bytes.Equal(result.Text, mine), err
}
