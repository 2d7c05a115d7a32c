package install

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// ourBlock is our part of a hook, or of a file in git's info folder.
var ourBlock = files.Block{
	Start: "# >>> git-memory, version 1. It rewrites these lines, and `git memory uninstall` removes them.",
	End:   "# <<< git-memory",
}

// sharedFile is info/attributes or info/exclude. In both, the last match wins.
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

func (f sharedFile) flaws(lines ...string) ([]flaw, error) {
	text, err := files.ReadText(f.path)
	if err != nil {
		return nil, err
	}
	block, others := ourBlock.Cut("").With(lines...), f.withoutBlock(text)
	wanted := block + others
	if f.last && others != "" {
		wanted = others + "\n" + block
	}
	if text == wanted {
		return nil, nil
	}
	return []flaw{{"info/" + filepath.Base(f.path) + " lacks our current lines", func() error { return files.Rewrite(f.path, wanted, 0o644) }}}, nil
}

func (f sharedFile) withoutBlock(text string) string {
	p := ourBlock.Cut(text)
	if p.Found && f.last && (p.After == "" || strings.HasSuffix(p.Before, "\n\n")) {
		p.Before = strings.TrimSuffix(p.Before, "\n")
	}
	return p.Before + p.After
}

func (f sharedFile) remove() error {
	text, err := files.ReadText(f.path)
	switch others := f.withoutBlock(text); {
	case err != nil || others == text:
		return err
	case others == "":
		return os.Remove(f.path)
	default:
		return files.Rewrite(f.path, others, 0o644)
	}
}
