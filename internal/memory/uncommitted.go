package memory

import (
	"bytes"
	"slices"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory/persona"
)

// UncommittedArrivals lists the remote's changes that are in the folder and in no
// commit of this branch, as after a stopped merge or `git pull --squash`. It
// leaves out those that the owner has approved, and names the commit they are from.
func (m *Memory) UncommittedArrivals() (changes []git.Change, from string, err error) {
	if from, err = m.Objects.Resolve("MERGE_HEAD"); err == nil && from == "" {
		from, err = m.Objects.Resolve(persona.UnmergedRef)
	}
	if err != nil || from == "" || m.Root == "" {
		return nil, "", err
	}
	head, err := m.Head()
	if err != nil {
		return nil, "", err
	}
	base, err := m.MergeBase(head, from)
	if err != nil {
		return nil, "", err
	}
	theirs, err := m.Diff(base, from)
	if err != nil {
		return nil, "", err
	}
	for _, change := range theirs {
		if change.Old, err = m.Objects.Lookup(head, change.Path); err != nil {
			return nil, "", err
		}
		if arrived, err := m.FolderHas(change.Path, change.New); err != nil {
			return nil, "", err
		} else if arrived && change.Old != change.New {
			changes = append(changes, change)
		}
	}
	changes, err = m.Persona().WithoutApproved(changes)
	return changes, from, err
}

// arrivedUncommitted returns HEAD's version of a file, if the folder has the remote's in its place.
func (m *Memory) arrivedUncommitted(path string) (committed git.Entry, arrived bool, err error) {
	head, err := m.Head()
	if err != nil {
		return committed, false, err
	}
	if committed, err = m.Objects.Lookup(head, path); err != nil {
		return committed, false, err
	}
	if unchanged, err := m.FolderHas(path, committed); err != nil || unchanged {
		return committed, false, err
	}
	changes, _, err := m.UncommittedArrivals()
	return committed, slices.ContainsFunc(changes, func(change git.Change) bool { return change.Path == path }), err
}

// FolderHas compares a file with a stored version, whatever its line endings.
func (m *Memory) FolderHas(path string, version git.Entry) (bool, error) {
	onDisk, err := files.ReadVersion(m.Path(path))
	if err != nil || !onDisk.Exists || !version.Exists() {
		return onDisk.Exists == version.Exists(), err
	}
	stored, err := m.Objects.Content(version)
	unixLines := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(unixLines([]byte(onDisk.Text)), unixLines(stored)), err
}
