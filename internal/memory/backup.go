package memory

import (
	"time"

	"github.com/git-memory/git-memory/internal/git"
)

// Backup is a commit that holds the whole folder, and the local ref that keeps it.
type Backup struct {
	Ref, Commit string
}

// Backup saves history and the work tree, uncommitted and untracked files too,
// before a step that could lose something. Ignored files are saved only when
// they are named in alsoIgnored.
func (m *Memory) Backup(step string, alsoIgnored ...string) (Backup, error) {
	return m.backup(step, alsoIgnored, nil)
}

// BackupWithout leaves out the uncommitted state of files that the step does not touch.
func (m *Memory) BackupWithout(step string, except []string) (Backup, error) {
	return m.backup(step, nil, except)
}

func (m *Memory) backup(step string, alsoIgnored, except []string) (Backup, error) {
	head, err := m.Head()
	if err != nil {
		return Backup{}, err
	}
	tree, err := m.SnapshotTree(head, alsoIgnored, except...)
	if err != nil {
		return Backup{}, err
	}
	commit, err := m.CommitTree(tree, "git-memory: the folder before "+step+"\n", git.Bookkeeper(), head)
	if err != nil {
		return Backup{}, err
	}
	return m.Keep(step, commit)
}

// Keep makes a backup of a commit, under a name that sorts the newest last.
func (m *Memory) Keep(step, commit string) (Backup, error) {
	ref := "refs/memory/backup/" + time.Now().UTC().Format("20060102T150405Z") + "-" + step + "-" + commit[:7]
	kept, err := m.Objects.Resolve(ref)
	if err == nil {
		err = m.UpdateRefs(git.RefUpdate{Ref: ref, From: kept, To: commit})
	}
	return Backup{Ref: ref, Commit: commit}, err
}
