package dynamic

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/policy"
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

// KeepPrivate keeps a proposal or a batch out of the memory's commits, whatever
// its name. The rule goes into info/exclude, since the name means nothing to
// another device.
func (s *Store) KeepPrivate(file string) error {
	m, err := s.memory()
	if m == nil {
		return err
	}
	if file, err = resolve(file); err != nil {
		return err
	}
	// The root's .gitignore covers the usual names, though git matches them in lower case only.
	if name, ok := within(s.root, file); ok && name == strings.ToLower(name) && policy.Keeping(memory.RawMaterial(s.shared())).IsPrivate(name) {
		return s.ignorePrivateFiles()
	}
	name, ok := within(m.Root, file)
	if !ok {
		return nil
	}
	return m.Exclude(name)
}

// within returns the slash-separated name of a path under a folder.
func within(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}
