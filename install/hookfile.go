package install

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// stubFlaws wants the hook file at path to hold script. Lines that someone added
// around our block stay.
func stubFlaws(path, script string) []flaw {
	text, _ := files.ReadText(path)
	p := ourBlock.Cut(text)
	if !p.Found {
		p.Before, p.After = shebang, ""
	}
	p.Before = strings.Replace(p.Before, "#!/bin/sh\r\n", shebang, 1)
	wanted := p.With(strings.TrimSuffix(script, "\n"))
	if text == wanted && isExecutable(path) {
		return nil
	}
	problem := " hook is out of date, or switched off"
	if !p.Found {
		problem = " hook is missing"
	}
	return []flaw{{"the " + filepath.Base(path) + problem, func() error { return files.Rewrite(path, wanted, 0o755) }}}
}

// removeStub takes our block out of a hook file, and the file too if that was all.
func removeStub(path string) error {
	text, err := files.ReadText(path)
	p := ourBlock.Cut(text)
	switch {
	case !p.Found:
		return err
	case p.Before+p.After == shebang:
		return os.Remove(path)
	}
	return files.Rewrite(path, p.Before+p.After, 0o755)
}

// isForeign reports whether something other than a stub of ours is at path.
func isForeign(path string) bool {
	text, _ := files.ReadText(path)
	return !ourBlock.Cut(text).Found && files.Has(path)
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
