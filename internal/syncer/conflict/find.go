package conflict

import (
	"cmp"
	"maps"
	"os"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

func (s *State) findInMerge(m *memory.Memory, found git.Conflicts) (err error) {
	s.Mine, err = m.Head()
	forgotten, errResolved := m.Resolved()
	staged, errIndex := byPath(m.Index())
	if err := cmp.Or(err, errResolved, errIndex); err != nil {
		return err
	}
	maps.Copy(forgotten, found)
	maps.Copy(found, forgotten)
	for _, s.Theirs = range m.MergeHeads() {
		disputes, err := s.overlooked(m, found, func(path string) (git.Entry, error) { return staged[path].Entry, nil })
		if err != nil {
			return err
		}
		maps.Copy(found, disputes)
		if err := s.findDropped(m, found); err != nil {
			return err
		}
	}
	return nil
}

// findInStash covers stashed edits that came back with a conflict, as `git pull --autostash`
// allows with exit 0. Git soon forgets that, so it goes by what the folder holds.
func (s *State) findInStash(m *memory.Memory, found git.Conflicts) error {
	stash, err := m.Objects.Resolve("refs/stash")
	if err != nil || stash == "" {
		return err
	}
	head, errHead := m.Head()
	rules, errRules := m.Policy()
	changes, err := m.Diff(stash+"^", stash)
	for _, change := range changes {
		current, errCurrent := m.Objects.Lookup(head, change.Path)
		sides := git.Sides{Base: change.Old, Mine: change.New, Theirs: current}
		base, mine, theirs, errTexts := m.Objects.Texts(sides)
		if err := cmp.Or(errHead, errRules, errCurrent, errTexts); err != nil {
			return err
		}
		now, _ := os.ReadFile(m.Path(change.Path))
		cameBack, _ := m.FolderHas(change.Path, change.New)
		editedSince := now != nil && lacks(rules, change.Path, base, mine, theirs) && !lacks(rules, change.Path, base, mine, now) && lacks(rules, change.Path, base, theirs, now)
		unmerged, reported := found[change.Path]
		if reported && unmerged.Theirs == change.New && unmerged.Mine == current || (cameBack || editedSince) && memory.MergeFile(rules, change.Path, base, mine, theirs).Stop != "" {
			found[change.Path], s.Mine, s.Theirs, s.Stashed = sides, stash, head, true
		}
	}
	return err
}

func byPath(index []git.Indexed, err error) (map[string]git.Indexed, error) {
	files := make(map[string]git.Indexed, len(index))
	for _, file := range index {
		files[file.Path] = file
	}
	return files, err
}
