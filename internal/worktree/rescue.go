package worktree

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/merge"
	"github.com/git-memory/git-memory/policy"
)

// displaced is a file that has left the folder, and that a writer may still have open.
type displaced struct {
	name, slot string
	known      files.Version // what it held when the folder last took account of it
}

// mostMerges bounds how often one Rescue merges into a file. Each merge replaces
// the file again, and a writer that is quicker than the merge would keep that up for ever.
const mostMerges = 4

// Rescue brings into the folder whatever the replaced files have gained, and
// reports whether the folder has needed mending since the last call. The caller
// then waits and calls again, since a writer may yet save over what was mended.
func (f *Folder) Rescue() (mended bool, err error) {
	if err = f.rescueDisplaced(); err == nil {
		err = f.restoreOwed()
	}
	mended, f.mended = f.mended, false
	return mended, err
}

func (f *Folder) rescueDisplaced() error {
	merges := map[string]int{}
	for i := 0; i < len(f.displaced); i++ { // the list grows with each merge
		old := f.displaced[i]
		now, err := files.ReadVersion(old.slot)
		if err != nil {
			return err
		}
		if !now.IsText() || now.Text == old.known.Text {
			continue
		}
		current, err := f.Read(old.name)
		if err != nil {
			return err
		}
		tail, appended := strings.CutPrefix(now.Text, old.known.Text)
		switch merges[old.name]++; {
		case current.IsText() && appended && strings.HasSuffix(old.known.Text, "\n"):
			f.owe(old.name, tail)
			err = f.add(old.name, current, tail)
		case current.IsText() && merges[old.name] > mostMerges:
			f.owe(old.name, linesNotIn(now.Text, old.known.Text))
		default:
			err = f.mergeIn(old, now)
		}
		if err != nil {
			return err
		}
		f.displaced[i].known = now
	}
	return nil
}

// mergeIn acts as if the agent had written a moment later: where the two clash, its text stands.
func (f *Folder) mergeIn(old displaced, now files.Version) error {
	return f.edit(old.name, func(current files.Version) string {
		if !current.IsText() {
			return now.Text
		}
		return string(merge.Favoring(old.name, []byte(old.known.Text), []byte(now.Text), []byte(current.Text)))
	})
}

// Reapply makes the change from before to after again, where a writer that had
// read the old file has since saved it over the new one.
func (f *Folder) Reapply(name string, before, after files.Version) error {
	if now, err := f.Read(name); err != nil || now == after || !now.IsText() || !before.IsText() || !after.IsText() {
		return err
	}
	return f.edit(name, func(current files.Version) string {
		return string(merge.Favoring(name, []byte(before.Text), []byte(current.Text), []byte(after.Text)))
	})
}

func (f *Folder) edit(name string, change func(current files.Version) string) error {
	current, err := f.Read(name)
	if err != nil {
		return err
	}
	text := change(current)
	if current.Exists && text == current.Text {
		return nil
	}
	f.owe(name, linesNotIn(text, current.Text))
	slot := filepath.Join(f.Aside, "edit-"+rand.Text())
	if err := f.fill(slot, name, files.Version{Exists: true, Text: text}); err != nil {
		return err
	}
	err = f.Put(name, slot, current)
	if errors.Is(err, fs.ErrExist) && !current.Exists {
		if appeared, _ := f.Read(name); appeared.Exists {
			return f.edit(name, change)
		}
	}
	return err
}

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
