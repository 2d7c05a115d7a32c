package git

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git/internal/run"
)

// lockingCommands can hold a lock for long: through an editor, a hook, a filter or a prompt.
func lockingCommands() []string {
	return []string{
		"add", "am", "branch", "checkout", "cherry-pick", "commit", "fetch", "gc", "merge", "mv", "pack-refs", "rebase",
		"receive-pack", "reset", "restore", "revert", "rm", "stash", "switch", "tag", "update-index", "update-ref",
	}
}

// Process is a git command that is running.
type Process struct {
	ID      int
	Command string // such as "commit"
}

// Writers lists the git commands that are changing the repo whose top is one of
// dirs. A lock file does not name its owner, and git closes it while an editor is
// open, but git always works from the top. Without /proc the list is empty.
func Writers(dirs ...string) []Process {
	var writers []Process
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		folder := filepath.Join("/proc", entry.Name())
		if err != nil || !slices.ContainsFunc(dirs, func(dir string) bool { return files.Same(filepath.Join(folder, "cwd"), dir) }) {
			continue
		}
		line, _ := os.ReadFile(filepath.Join(folder, "cmdline"))
		if command := run.Subcommand(strings.Split(string(line), "\x00")); slices.Contains(lockingCommands(), command) {
			writers = append(writers, Process{id, command})
		}
	}
	return writers
}

// Meanwhile starts work, and returns a function that waits for its result. Commands
// of one Repo may run side by side, but its Config is not safe for concurrent use.
func Meanwhile[T any](work func() (T, error)) (wait func() (T, error)) {
	wait = sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}
