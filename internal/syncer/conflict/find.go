package conflict

import (
	"cmp"
	"maps"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

func (s *State) findInMerge(m *memory.Memory, found git.Conflicts) (err error) {
	if s.Mine, err = m.Head(); err != nil {
		return err
	}
	forgotten, err := m.Resolved()
	if err != nil {
		return err
	}
	maps.Copy(forgotten, found)
	maps.Copy(found, forgotten)
	for _, s.Theirs = range m.MergeHeads() {
		disputes, err := s.personaDisputes(m)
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

// personaDisputes compares each side with the merge base. It looks at paths, not
// at a merge's result, so no strategy, rename or deletion hides a change.
func (s Commits) personaDisputes(m *memory.Memory) (git.Conflicts, error) {
	base, err := m.MergeBase(s.Mine, s.Theirs)
	if err != nil {
		return nil, err
	}
	mine, errMine := m.Diff(base, s.Mine)
	theirs, errTheirs := m.Diff(base, s.Theirs)
	if err := cmp.Or(errMine, errTheirs); err != nil {
		return nil, err
	}
	disputes, theirVersions := git.Conflicts{}, git.Versions(theirs, git.After)
	for _, change := range mine {
		their, changed := theirVersions[change.Path]
		if !changed || their.ID == change.New.ID {
			continue
		}
		sides := git.Sides{Base: change.Old, Mine: change.New, Theirs: their}
		if merged, err := m.MergeVersions(change.Path, sides); err != nil {
			return nil, err
		} else if merged.Stop == memory.BothChangedPersona {
			disputes[change.Path] = sides
		}
	}
	return disputes, nil
}

// findInStash covers `git pull --autostash`, which can exit 0 with this device's
// edits left in the stash. There git's "theirs" is this device.
func (s *State) findInStash(m *memory.Memory, found git.Conflicts) error {
	stash, err := m.Objects.Resolve("refs/stash")
	if err != nil || stash == "" {
		return err
	}
	head, err := m.Head()
	if err != nil {
		return err
	}
	candidates, err := m.Resolved()
	if err != nil {
		return err
	}
	maps.Copy(candidates, found)
	for path, c := range candidates {
		stashed, err := m.Objects.Lookup(stash, path)
		if err != nil {
			return err
		}
		current, err := m.Objects.Lookup(head, path)
		if err != nil {
			return err
		}
		if stashed == c.Theirs && current == c.Mine {
			c.Mine, c.Theirs = c.Theirs, c.Mine
			found[path], s.Mine, s.Theirs, s.Stashed = c, stash, head, true
		}
	}
	return nil
}
