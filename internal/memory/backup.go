package memory

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/git"
)

// BackupRefs holds the backups. Each is named by its time, the step that it came before, and its commit.
const BackupRefs = "refs/memory/backup/"

const (
	backupTime      = "20060102T150405Z"
	snapshotSubject = "git-memory: the folder before "
	ignoredLabel    = "Ignored: "
)

// Backup is a commit that holds the whole folder, and the local ref that keeps it.
type Backup struct {
	Ref, Commit string
}

// Name is what a person types for the backup.
func (b Backup) Name() string { return strings.TrimPrefix(b.Ref, BackupRefs) }

// Origin reads the name. The time is zero for one that we did not give.
func (b Backup) Origin() (made time.Time, step string) {
	stamp, rest, _ := strings.Cut(b.Name(), "-")
	made, err := time.Parse(backupTime, stamp)
	if err != nil {
		return time.Time{}, ""
	}
	return made, rest[:max(0, strings.LastIndexByte(rest, '-'))]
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
	ignored, err := m.MatchIgnored(alsoIgnored)
	if err != nil {
		return Backup{}, err
	}
	local, _ := m.Local() // a broken policy must not stop a backup
	message := snapshotSubject + step + "\n"
	for _, path := range slices.Concat(local.Ignored, ignored) {
		message += "\n" + ignoredLabel + strconv.Quote(path)
	}
	commit, err := m.CommitTree(tree, message, git.Bookkeeper(), head)
	if err != nil {
		return Backup{}, err
	}
	return m.Keep(step, commit)
}

// UncommittedIn lists what a backup of the folder holds beyond the last commit of its time, and
// the files and folders that stayed on this device then. Any other commit has none.
func (m *Memory) UncommittedIn(commit string) (changes []git.Change, ignored []string, err error) {
	object, err := m.Objects.Read(commit, git.NoLimit)
	if err != nil || !strings.HasPrefix(string(object.Message()), snapshotSubject) {
		return nil, nil, err
	}
	for line := range strings.SplitSeq(string(object.Message()), "\n") {
		if path, err := strconv.Unquote(strings.TrimPrefix(line, ignoredLabel)); err == nil {
			ignored = append(ignored, path)
		}
	}
	changes, err = m.Diff(object.Header("parent"), commit)
	return changes, ignored, err
}

// Keep makes a backup of a commit, under a name that sorts the newest last.
func (m *Memory) Keep(step, commit string) (Backup, error) {
	ref := BackupRefs + time.Now().UTC().Format(backupTime) + "-" + step + "-" + commit[:7]
	kept, err := m.Objects.Resolve(ref)
	if err == nil {
		err = m.UpdateRefs(git.RefUpdate{Ref: ref, From: kept, To: commit})
	}
	return Backup{Ref: ref, Commit: commit}, err
}
