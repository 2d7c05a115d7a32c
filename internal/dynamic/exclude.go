package dynamic

import (
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/policy"
)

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
