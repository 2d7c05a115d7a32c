package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// InTheWay is the error of a Move that would have overwritten these files.
type InTheWay []string

func (paths InTheWay) Error() string { return "files are in the way: " + strings.Join(paths, ", ") }

// A swap is one file's part in a move.
type swap struct {
	Path     []byte `json:"path"` // a name need not be UTF-8
	Replaces bool   `json:"replaces"`
	Sum      string `json:"sum"` // of the new version; "" removes the file

	before, after files.Version
}

// Move makes changes to the files of the folder, and then lets finish update the
// index and move HEAD, or start or end a merge. An edit that the agent has made,
// or makes meanwhile, is carried over. If finish fails or the process dies, the
// files are taken back, so that no sync commits half a move as this device's work.
// The caller holds the lock.
func Move(m *memory.Memory, changes []git.Change, finish func() error) error {
	folder := liveFolder(m)
	defer m.ForgetPolicy()
	swaps, err := prepare(m, folder, changes)
	var j journal
	if err == nil {
		j, err = startJournal(m, folder, swaps)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(folder.Aside))
	}
	if err = apply(folder, swaps); err == nil {
		err = finish()
	}
	if err != nil {
		return errors.Join(err, takeBack(m, folder, j))
	}
	for _, s := range swaps {
		if err := folder.Reapply(string(s.Path), s.before, s.after); err != nil {
			return err
		}
	}
	return endMove(m, folder)
}

// liveFolder works aside in the git directory, unless that may be on another file system.
func liveFolder(m *memory.Memory) *Folder {
	aside := filepath.Join(m.Dir, "memory", "move")
	if filepath.Dir(m.Dir) != m.Root {
		aside = m.Path(strings.Replace(files.TempPattern, "*", "move", 1))
	}
	return &Folder{Root: m.Root, Aside: aside}
}

// slot is where the new version waits, and where the old one goes.
func (s swap) slot(folder *Folder, position int) string {
	if s.Sum == "" {
		return filepath.Join(folder.Aside, "removed-"+strconv.Itoa(position))
	}
	return filepath.Join(folder.Aside, newFiles, filepath.FromSlash(string(s.Path)))
}

func apply(folder *Folder, swaps []swap) error {
	for i, s := range swaps {
		step := folder.Put
		if s.Sum == "" {
			step = folder.Remove
		}
		if err := step(string(s.Path), s.slot(folder, i), s.before); errors.Is(err, fs.ErrExist) {
			return InTheWay{string(s.Path)}
		} else if err != nil {
			return err
		}
	}
	return settle(folder)
}

// settle rescues what the agent writes to the replaced files, until the folder stays whole.
func settle(folder *Folder) error {
	const quiet, mostWaits = 50 * time.Millisecond, 100
	for range mostWaits {
		if mended, err := folder.Rescue(); err != nil || !mended {
			return err
		}
		time.Sleep(quiet)
	}
	return nil
}

// endMove drops the replaced files once nobody writes to them any more.
func endMove(m *memory.Memory, folder *Folder) error {
	if err := settle(folder); err != nil {
		return err
	}
	if err := os.Remove(journalPath(m)); err != nil {
		return err
	}
	return os.RemoveAll(folder.Aside)
}
