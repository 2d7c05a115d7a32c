package worktree

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/policy"
)

// owe records lines that a file has to end up with. Only a note can take them anywhere.
func (f *Folder) owe(name, lines string) {
	if f.mended = true; !policy.IsNote(name) || lines == "" {
		return
	}
	if f.owed == nil {
		f.owed = map[string]string{}
	}
	f.owed[name] += linesNotIn(strings.TrimSuffix(lines, "\n")+"\n", f.owed[name])
}

// restoreOwed adds again what a writer has saved over, having read the file a moment too early.
func (f *Folder) restoreOwed() error {
	for name, lines := range f.owed {
		current, err := f.Read(name)
		if missing := linesNotIn(lines, current.Text+"\n"); err == nil && current.IsText() && missing != "" {
			f.mended = true
			err = f.add(name, current, missing)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add appends in place, beside any other writer that does.
func (f *Folder) add(name string, current files.Version, lines string) error {
	if lines != "" && current.Text != "" && !strings.HasSuffix(current.Text, "\n") {
		lines = "\n" + lines
	}
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(lines)
	return errors.Join(err, file.Close())
}

func linesNotIn(text, other string) string {
	known := map[string]bool{}
	for line := range strings.Lines(other) {
		known[line] = true
	}
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return known[line] }), "")
}
