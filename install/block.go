package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// Our lines in a file that others write to as well stand between these two.
const (
	blockStart = "# >>> git-memory, version 1. It rewrites these lines, and `git memory uninstall` removes them.\n"
	blockEnd   = "# <<< git-memory\n"
)

// cutBlock splits text around our block.
func cutBlock(text string) (before, after string, found bool) {
	before, rest, _ := strings.Cut(text, blockStart)
	if _, after, found = strings.Cut(rest, blockEnd); !found {
		return text, "", false
	}
	return before, after, true
}

// sharedFile is a file of git's info folder. In both, the last match wins.
type sharedFile struct {
	path string
	last bool // our lines have to outrank the owner's
}

func (in *installer) attributes() sharedFile {
	return sharedFile{filepath.Join(in.repo.CommonDir, "info", "attributes"), true}
}

func (in *installer) exclude() sharedFile {
	return sharedFile{filepath.Join(in.repo.CommonDir, "info", "exclude"), false}
}

func (f sharedFile) flaws(lines string) ([]flaw, error) {
	text, err := readIfExists(f.path)
	if err != nil {
		return nil, err
	}
	block, others := blockStart+lines+blockEnd, f.withoutBlock(text)
	wanted := block + others
	if f.last && others != "" {
		wanted = others + "\n" + block
	}
	if text == wanted {
		return nil, nil
	}
	return []flaw{{"info/" + filepath.Base(f.path) + " lacks our current lines", func() error { return replaceContent(f.path, wanted, 0o644) }}}, nil
}

func (f sharedFile) withoutBlock(text string) string {
	before, after, found := cutBlock(text)
	if found && f.last && (after == "" || strings.HasSuffix(before, "\n\n")) {
		before = strings.TrimSuffix(before, "\n")
	}
	return before + after
}

func (f sharedFile) remove() error {
	text, err := readIfExists(f.path)
	switch others := f.withoutBlock(text); {
	case err != nil || others == text:
		return err
	case others == "":
		return os.Remove(f.path)
	default:
		return replaceContent(f.path, others, 0o644)
	}
}

func readIfExists(path string) (string, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}

// replaceContent keeps a file's permissions, and adds those in perm.
func replaceContent(path, content string, perm fs.FileMode) error {
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm() | perm&0o700
	}
	return files.Write(path, []byte(content), perm)
}
