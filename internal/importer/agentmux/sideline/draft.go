// Package sideline adds earlier versions of files to a memory's history, and
// changes no file.
//
// The versions become a line of commits with a root of its own, which one merge
// joins to the branch. All of it is built in a temporary repo, so the memory is
// untouched until Publish.
package sideline

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// Draft is history that is not yet part of the memory.
type Draft struct {
	// Repo is the temporary one. It can read the memory's objects, and a caller
	// may keep scratch files in its folder.
	*git.Repo

	memory *memory.Memory
	bot    memory.Bot
	tips   []string
}

// Begin starts a draft, and removes any that a killed process left. The caller
// holds the memory's lock until Discard.
func Begin(m *memory.Memory) (*Draft, error) {
	bot, err := m.Bot()
	if err != nil {
		return nil, err
	}
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	owner := sha256.Sum256([]byte(m.Dir))
	prefix := fmt.Sprintf("git-memory-import-%x-", owner[:8])
	removeAbandoned(temp, prefix)
	dir, err := os.MkdirTemp(temp, prefix)
	if err != nil {
		return nil, err
	}
	aside, err := m.Quarantine(dir)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return &Draft{Repo: aside, memory: m, bot: bot}, nil
}

// Discard removes the temporary repo. What was published stays.
func (d *Draft) Discard() { _ = os.RemoveAll(d.Dir) }

func removeAbandoned(temp, prefix string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.RemoveAll(filepath.Join(temp, entry.Name()))
		}
	}
}
