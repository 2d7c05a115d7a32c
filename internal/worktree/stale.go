package worktree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

const (
	// staleAfter is how long a git lock file has to lie untouched to count as left
	// behind, when no git is seen at work. Most are held for milliseconds.
	staleAfter = 2 * time.Second
	// writerPatience is how long a git that is at work gets to let go of its lock.
	writerPatience = 5 * time.Second
	stalePoll      = 20 * time.Millisecond
)

// GitLocks lists the lock files of git itself that exist now.
func GitLocks(m *memory.Memory) []string {
	var locks []string
	for _, dir := range slices.Compact([]string{m.Dir, m.CommonDir}) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".lock") || entry.Name() == "packed-refs.new" {
				locks = append(locks, filepath.Join(dir, entry.Name()))
			}
		}
	}
	for _, dir := range []string{"refs", "reftable"} {
		_ = filepath.WalkDir(filepath.Join(m.CommonDir, dir), func(path string, _ fs.DirEntry, _ error) error {
			if strings.HasSuffix(path, ".lock") {
				locks = append(locks, path)
			}
			return nil
		})
	}
	return locks
}

// RemoveStaleLocks deletes the lock files that a killed git left, and names
// them. It waits for a fresh one, in case its owner is still at work.
func RemoveStaleLocks(m *memory.Memory) ([]string, error) {
	var removed []string
	for _, lock := range GitLocks(m) {
		if info, err := os.Stat(lock); err != nil || !staysUntouched(lock, info.ModTime()) {
			continue
		}
		if gone, err := awaitWriters(m, lock); err != nil {
			return removed, err
		} else if gone {
			continue
		}
		if err := os.Remove(lock); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return removed, err
		}
		removed = append(removed, lock)
	}
	return removed, nil
}

// awaitWriters returns once the lock has been let go, or no running git can own it.
func awaitWriters(m *memory.Memory, lock string) (gone bool, err error) {
	first, err := os.Stat(lock)
	for deadline := time.Now().Add(writerPatience); err == nil; time.Sleep(stalePoll) {
		writers := git.Writers(m.Root, m.Dir, m.CommonDir, filepath.Dir(m.CommonDir))
		switch {
		case !isUntouched(lock, first):
			return true, nil
		case len(writers) == 0:
			return false, nil
		case time.Now().After(deadline):
			return false, fault.Unexpected("busy", fmt.Sprintf("git %s (process %d) is still at work in this folder, and the repo is locked", writers[0].Command, writers[0].ID)).
				Reassure("nothing was changed").Hint("let it finish, or close the editor that it opened, then run this again")
		}
	}
	return true, nil
}

// RemoveStaleRemoteLocks does the same for the locks that a push to branch takes
// in a repo on this machine, where they die with the push.
func RemoveStaleRemoteLocks(repo, branch string) (removed bool) {
	for _, dir := range []string{repo, repo + ".git", filepath.Join(repo, ".git")} {
		for _, name := range []string{"HEAD", "refs/heads/" + branch, "reftable/tables.list"} {
			// A shared drive has a clock of its own, so the file's age says nothing.
			if lock := filepath.Join(dir, name+".lock"); staysUntouched(lock, time.Now()) && len(git.Writers(dir)) == 0 {
				removed = os.Remove(lock) == nil || removed
			}
		}
	}
	return removed
}

// removeScraps deletes the temporary files that a killed command, or its git, left
// in the folder. They never sync, so one that stays does no harm.
func removeScraps(m *memory.Memory) {
	patterns := []string{files.TempPattern, ".merge_file_??????"}
	paths, _ := m.UntrackedLike(patterns[0], "/"+patterns[1])
	for _, path := range paths {
		file := m.Path(path)
		isScrap := slices.ContainsFunc(patterns, func(pattern string) bool { // and not merely in a folder of that name
			matches, _ := filepath.Match(pattern, filepath.Base(file))
			return matches
		})
		if info, err := os.Lstat(file); isScrap && err == nil && staysUntouched(file, info.ModTime()) {
			_ = os.Remove(file)
		}
	}
}

// staysUntouched watches a file until staleAfter has passed since a time.
func staysUntouched(lock string, since time.Time) bool {
	first, err := os.Stat(lock)
	if err != nil {
		return false
	}
	for deadline := time.Now().Add(min(staleAfter-time.Since(since), staleAfter)); time.Now().Before(deadline); {
		if time.Sleep(stalePoll); !isUntouched(lock, first) {
			return false
		}
	}
	return true
}

func isUntouched(lock string, first fs.FileInfo) bool {
	now, err := os.Stat(lock)
	return err == nil && now.ModTime().Equal(first.ModTime())
}
