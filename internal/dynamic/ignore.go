package dynamic

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
)

var ignoreBlock = files.Block{
	Start:     "# Private files of dynamic memory. git-memory rewrites these lines.",
	End:       "# End of dynamic memory's private files.",
	KeepsCRLF: true,
}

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
	text := ignoreBlock.Cut(string(old)).With(memory.RawMaterial(s.shared())...)
	if text == string(old) {
		return nil
	}
	return s.writeFile(path, []byte(text))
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
