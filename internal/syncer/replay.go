package syncer

import (
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/merge"
)

// replay makes changes on top of the tree current, merging with whatever has
// been written since. It returns what that changes in current, and the paths
// where the two clash.
func replay(m *memory.Memory, current string, changes []git.Change) (edits []git.Change, clashes []string, err error) {
	for _, change := range changes {
		now, err := m.Objects.Lookup(current, change.Path)
		if err != nil {
			return nil, nil, err
		}
		wanted, ok := change.New, now == change.Old || now == change.New
		if !ok && now.IsFile() && change.New.IsFile() {
			if wanted.ID, err = mergeBlobs(m, change.Path, git.Sides{Base: change.Old, Mine: now, Theirs: change.New}); err != nil {
				return nil, nil, err
			}
			ok = wanted.Exists()
		}
		if !ok {
			clashes = append(clashes, change.Path)
		} else if wanted != now {
			edits = append(edits, git.Change{Path: change.Path, Old: now, New: wanted})
		}
	}
	return edits, clashes, nil
}

// mergeBlobs returns "" on a clash. Both changes are this device's, so the persona merges too.
func mergeBlobs(m *memory.Memory, path string, sides git.Sides) (id string, err error) {
	base, mine, theirs, err := m.Objects.Texts(sides)
	result := merge.Files(path, base, mine, theirs)
	if err != nil || len(result.Clashes) > 0 {
		return "", err
	}
	return m.WriteBlob(result.Text)
}

func onlyPaths(changes []git.Change, paths []string) []git.Change {
	paths = slices.Sorted(slices.Values(paths))
	return slices.DeleteFunc(changes, func(change git.Change) bool {
		_, found := slices.BinarySearch(paths, change.Path)
		return !found
	})
}

// CommittedFiles lists the files of HEAD, each as an addition.
func CommittedFiles(m *memory.Memory) ([]git.Change, error) {
	head, err := m.Head()
	if err != nil {
		return nil, err
	}
	return m.Diff("", head)
}
