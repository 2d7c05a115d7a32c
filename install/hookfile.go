package install

import (
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/files"
)

// stubFlaws wants the hook file at path to hold block. Lines that someone added
// around our block stay.
func stubFlaws(path, block string) []flaw {
	text, _ := readIfExists(path)
	before, after, found := cutBlock(text)
	if !found {
		before = shebang
	}
	wanted := before + block + after
	if text == wanted && isExecutable(path) {
		return nil
	}
	problem := " hook is out of date, or switched off"
	if !found {
		problem = " hook is missing"
	}
	return []flaw{{"the " + filepath.Base(path) + problem, func() error { return replaceContent(path, wanted, 0o755) }}}
}

// removeStub takes our block out of a hook file, and the file too if that was all.
func removeStub(path string) error {
	text, err := readIfExists(path)
	before, after, found := cutBlock(text)
	switch {
	case !found:
		return err
	case before+after == shebang:
		return os.Remove(path)
	}
	return replaceContent(path, before+after, 0o755)
}

// isForeign reports whether something other than a stub of ours is at path.
func isForeign(path string) bool {
	text, _ := readIfExists(path)
	_, _, found := cutBlock(text)
	return !found && files.Has(path)
}

func fileNames(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func moveFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}
