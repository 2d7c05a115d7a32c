package conflict

import (
	"bytes"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/merge"
	"github.com/git-memory/git-memory/policy"
)

// findDropped adds the remote's changes that the merge leaves out, as `-s ours` does.
func (s *State) findDropped(m *memory.Memory, found git.Conflicts) error {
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
	taken := git.Versions(staged, git.After)
	dropped, err := missingIn(m, s.Mine, slices.DeleteFunc(theirChanges, func(change git.Change) bool {
		_, known := found[change.Path]
		_, isTaken := taken[change.Path]
		return known || isTaken
	}))
	maps.Copy(found, dropped)
	return err
}

// missingIn returns the changes that commit lacks, with its version as Mine.
func missingIn(m *memory.Memory, commit string, changes []git.Change) (git.Conflicts, error) {
	rules, err := m.Policy()
	if err != nil {
		return nil, err
	}
	missing := git.Conflicts{}
	for _, change := range changes {
		sides := git.Sides{Base: change.Old, Theirs: change.New}
		if sides.Mine, err = m.Objects.Lookup(commit, change.Path); err != nil {
			return nil, err
		}
		base, result, wanted, err := m.Objects.Texts(sides)
		if err != nil {
			return nil, err
		}
		if sides.Mine == sides.Base || lacks(rules, change.Path, base, wanted, result) {
			missing[change.Path] = sides
		}
	}
	return missing, nil
}

// lacks reports whether the change from base to wanted would still alter result. A file that is gone was renamed.
func lacks(rules *policy.Policy, path string, base, wanted, result []byte) bool {
	switch {
	case wanted == nil || result == nil || bytes.Equal(wanted, result):
		return false
	case rules.IsData(path): // a value that gave way was named then
		return !bytes.Equal(merge.Data(path, base, wanted, result).Text, result)
	}
	again := merge.Files(path, base, result, wanted)
	return len(again.Clashes) > 0 || !bytes.Equal(again.Text, result)
}
