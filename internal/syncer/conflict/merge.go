package conflict

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// Merged is a merge that was made without touching the folder.
type Merged struct {
	Commits
	// Tree holds this device's version of each persona file that both sides changed.
	Tree      string
	Conflicts git.Conflicts
	// Notices name what gave way where no owner was needed.
	Notices []string
	// Parted are the remote's changes to local files that this device had committed to as well.
	Parted []git.Change
}

// Merge merges two commits aside.
func Merge(m *memory.Memory, mine, theirs string) (merged Merged, err error) {
	merged.Commits = Commits{mine, theirs}
	if merged.Tree, merged.Conflicts, err = m.MergeTrees(mine, theirs); err != nil {
		return merged, err
	}
	disputes, errDisputes := merged.overlooked(m, merged.Conflicts, func(path string) (git.Entry, error) { return m.Objects.Lookup(merged.Tree, path) })
	edits, errEdits := merged.renameDisplaced(m)
	local, errLocal := m.Local()
	if err := cmp.Or(errDisputes, errEdits, errLocal); err != nil {
		return merged, err
	}
	for path, sides := range disputes {
		merged.Conflicts[path], edits[path] = sides, sides.Mine
	}
	for _, path := range slices.Sorted(maps.Keys(merged.Conflicts)) {
		routine, ok, err := merged.Decide(m, local, Conflict{Path: path, Sides: merged.Conflicts[path]})
		if err != nil {
			return merged, err
		} else if ok {
			delete(merged.Conflicts, path)
			edits[path] = routine.Version
			merged.Notices, merged.Parted = append(merged.Notices, routine.Notices...), append(merged.Parted, routine.Parted...)
		}
	}
	merged.Tree, err = m.EditTree(merged.Tree, edits)
	return merged, err
}

// Tree is what the merge comes to with the decisions so far, whatever has been staged since.
func (s State) Tree(m *memory.Memory) (string, error) {
	merged, err := Merge(m, s.Mine, s.Theirs)
	if err != nil {
		return "", err
	}
	return m.EditTree(merged.Tree, s.Decided)
}

// State is what Load would find once this merge had stopped.
func (merged Merged) State(m *memory.Memory) (State, error) {
	return State{Commits: merged.Commits}.with(m, merged.Conflicts)
}

// renameDisplaced finds the files that git has moved out of a folder's way, to
// "NAME~COMMIT", and gives them names under which they are still notes.
func (merged Merged) renameDisplaced(m *memory.Memory) (edits map[string]git.Entry, err error) {
	edits = map[string]git.Entry{}
	for displaced, sides := range maps.Clone(merged.Conflicts) {
		for _, side := range []string{merged.Mine, merged.Theirs} {
			if name, ok := strings.CutSuffix(displaced, "~"+side); ok {
				name = Beside(name, side)
				if edits[name], err = m.Objects.Lookup(merged.Tree, displaced); err != nil {
					return edits, err
				}
				delete(merged.Conflicts, displaced)
				edits[displaced], merged.Conflicts[name] = git.Entry{}, sides
			}
		}
	}
	return edits, nil
}

// Beside names a second file for one that cannot keep its place: "a.md" gives "a~1b2c3d4.md".
func Beside(name, id string) string {
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension) + "~" + id[:7] + extension
}

// Stop leaves the merge open as `git merge` does. The caller has staged its tree.
func (merged Merged) Stop(m *memory.Memory, message string) error {
	if err := errors.Join(Forget(m), m.MarkUnmerged(merged.Conflicts)); err != nil {
		return err
	}
	return m.OpenMerge(merged.Theirs, message)
}
