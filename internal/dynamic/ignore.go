package dynamic

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
)

const (
	ignoreStart = "# Private files of dynamic memory. git-memory rewrites these lines.\n"
	ignoreEnd   = "# End of dynamic memory's private files.\n"
)

// ignorePrivateFiles keeps our lines in the root's .gitignore, and every other line as it is.
func (s *Store) ignorePrivateFiles() error {
	path := filepath.Join(s.root, ".gitignore")
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return record.Damaged(path, errors.New("git reads it only if it is a regular file"))
	}
	old, err := os.ReadFile(path)
	if err != nil && !record.Missing(err) {
		return err
	}
	text := withBlock(string(old), strings.Join(memory.RawMaterial(s.shared()), "\n")+"\n")
	if text == string(old) {
		return nil
	}
	return s.writeFile(path, []byte(text))
}

// withBlock returns text with lines between our two comments, in text's own line endings.
func withBlock(text, lines string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	spelt := strings.NewReplacer("\n", newline).Replace
	before, rest, _ := strings.Cut(text, spelt(ignoreStart))
	_, after, closed := strings.Cut(rest, strings.TrimSpace(ignoreEnd))
	if closed {
		after = strings.TrimPrefix(after, newline)
	} else {
		after = rest
	}
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += newline
	}
	return before + spelt(ignoreStart+lines+ignoreEnd) + after
}

// shared reports whether the root is the top of a repo, or may yet become one.
func (s *Store) shared() bool {
	top := s.repoTop()
	return top == "" || top == s.root
}

// repoTop returns the top of the git work tree that holds the root, or "".
func (s *Store) repoTop() string {
	for folder := s.root; ; folder = filepath.Dir(folder) {
		if files.Has(filepath.Join(folder, ".git")) {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}
