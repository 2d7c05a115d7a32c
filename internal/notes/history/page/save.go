package page

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/policy"
)

// Saved says where a page went.
type Saved struct {
	File string
	// InMemory says that it lies in a memory, which now ignores it.
	InMemory bool
	// InRepo is the folder of another repo in which `git add` would take it.
	InRepo string
}

// Save writes a page that only its owner can read, and keeps a sync from taking it.
func Save(typed string, content []byte) (saved Saved, err error) {
	if saved.File, err = filepath.Abs(typed); err != nil {
		return saved, err
	}
	saved.File = files.Real(saved.File)
	if err := mayWrite(saved.File); err != nil {
		return saved, err
	}
	if err := saved.keepOutOfGit(); err != nil {
		return saved, err
	}
	err = files.Write(saved.File, content, 0o600)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
		err = unfit(saved.File + " cannot be written to")
	}
	return saved, err
}

func mayWrite(file string) error {
	folder := filepath.Dir(file)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return unfit("there is no folder " + folder)
	}
	if policy.IsNote(file) || slices.Contains(strings.Split(filepath.ToSlash(file), "/"), ".git") {
		return unfit(file + " would be taken for a note, or for a file of git's")
	}
	switch info, _ := os.Stat(file); {
	case info == nil: // it is new
	case !info.Mode().IsRegular():
		return unfit(file + " is a folder or a device, not a file")
	case info.Size() > 0 && !isPage(file):
		return unfit(file + " exists, and is not a page that git memory log wrote")
	}
	return nil
}

// isPage reports whether we wrote the file.
func isPage(file string) bool {
	const mark, within = `<meta name="generator" content="git-memory">`, 256
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, within)) // what cannot be read is no page
	return bytes.Contains(start, []byte(mark))
}

// keepOutOfGit changes nothing in a repo that is not a memory.
func (s *Saved) keepOutOfGit() error {
	m, _ := memory.OpenAnyRepo(filepath.Dir(s.File))
	if m == nil { // git opens no repo there, so it commits nothing there
		return nil
	}
	defer m.Close()
	if m.Root == "" {
		return unfit(s.File + " would be taken for a file of git's")
	}
	inside, err := filepath.Rel(files.Real(m.Root), s.File)
	if err != nil {
		return err
	}
	inside = filepath.ToSlash(inside)
	if tracked, err := m.Files(git.Tracked, inside); err != nil {
		return err
	} else if len(tracked) > 0 {
		return unfit("git tracks " + s.File + ", so the next commit would take the page")
	}
	if s.InMemory, err = m.IsGuarded(); err == nil && s.InMemory {
		err = m.Exclude(inside)
	}
	if err != nil {
		return err
	}
	ignored, err := m.MatchIgnored([]string{inside})
	switch {
	case err != nil || len(ignored) > 0:
	case s.InMemory:
		err = unfit("a .gitignore of the memory takes " + s.File + " in, so the next sync would commit the page")
	default:
		s.InRepo = m.Root
	}
	return err
}

func unfit(problem string) error {
	return fault.Usage("bad_file", problem).Reassure("nothing was written").Hint("git memory log --html ~/memory.html")
}
