package notebook

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

// Restored reports a rollback.
type Restored struct {
	Action string `json:"action"`
	ID     string `json:"id,omitempty"`
	Path   string `json:"path"`
	Rev    string `json:"rev"`
	Text   string `json:"text,omitempty"`
	Backup string `json:"backup,omitempty"` // holds replaced text that was never committed
}

// Earlier finds what a name means in a commit: the path of a file or a folder, or else an entry.
// A key goes before a folder of the same name, unless that ends in a slash.
func (b *Book) Earlier(name, commit string) (place string, e notes.Entry, err error) {
	places := b.pathsFor(name)
	if name == "." || name == "./" { // from the project's folder too
		return append(places, ".")[0], e, nil
	}
	for _, file := range places {
		if version, err := b.Memory.Objects.Lookup(commit, file); err != nil || version.Exists() {
			return file, e, err
		}
	}
	folder := slices.IndexFunc(places, func(place string) bool {
		was, _ := b.Memory.Objects.HasFolder(commit, place)
		info, err := os.Lstat(b.Memory.Path(place))
		return was || err == nil && info.IsDir()
	})
	if folder >= 0 {
		if keyed, err := b.copies(name); err != nil || len(keyed) == 0 || strings.HasSuffix(name, "/") {
			return places[folder], e, err
		}
	}
	past, err := b.History(name)
	if err != nil {
		return "", e, err
	} else if past.trail == nil {
		return past.Path, e, nil
	}
	e, found, err := past.trail.At(commit)
	switch {
	case err == nil && !found:
		err = Absent(name, commit)
	case e.Form == notes.File:
		place = e.Path
	}
	return place, e, err
}

// Absent is the failure to find a name in the version to go back to.
func Absent(name, commit string) error {
	return fault.Usage("not_in_revision", name+" is not in version "+commit[:7]).Reassure("nothing was changed").
		Hint("git memory history " + term.PathArgument(name))
}

// Restore writes an entry that Earlier has found, as a new version.
func Restore(m *memory.Memory, e notes.Entry, name, commit string, dryRun bool) (*Restored, error) {
	return write(m, func(w *writer) (*Restored, error) { return w.restoreEntry(e, name, commit, dryRun) })
}

func (w *writer) restoreEntry(e notes.Entry, name, commit string, dryRun bool) (*Restored, error) {
	if err := w.refuseSecrets("", e.Text); err != nil {
		return nil, err
	}
	current, err := w.named(name, e.Scope)
	if err == nil && len(current) == 0 && e.Key != "" {
		current, err = w.named(e.Key, e.Scope)
	}
	if err != nil {
		return nil, err
	}
	if dryRun {
		return w.foreseeRestore(e, current, commit), nil
	}
	var old notes.Entry
	if len(current) == 0 && (!e.Marked || e.Stays) && files.Has(w.Memory.Path(e.Path)) {
		return w.restoreOwnLine(e, commit)
	} else if len(current) > 0 {
		old = current[0]
		e.ID, e.Path, e.Time, e.Device, e.Stays = old.ID, old.Path, old.Time, old.Device, old.Stays
	}
	var outcome Outcome
	err = w.save(e, old, "", &outcome)
	return &Restored{outcome.Action, outcome.ID, outcome.Path, commit, outcome.Text, outcome.Backup}, err
}

func (w *writer) foreseeRestore(e notes.Entry, current []notes.Entry, commit string) *Restored {
	report := &Restored{Action: Add, ID: e.ID, Path: e.Path, Rev: commit, Text: w.Redact(e.Text)}
	if len(current) > 0 {
		old := current[0]
		report.Action, report.ID, report.Path = Update, old.ID, old.Path
		if e.ID, e.Time, e.Device, e.Stays = old.ID, old.Time, old.Device, old.Stays; e.Meta == old.Meta && e.Text == old.Text {
			report.Action = Noop
		}
	}
	return report
}

// restoreOwnLine puts a line of the owner's back where it stood, and as it was
// written, by merging in the one change that adds it.
func (w *writer) restoreOwnLine(e notes.Entry, commit string) (*Restored, error) {
	version, err := w.Memory.Objects.Lookup(commit, e.Path)
	if err != nil {
		return nil, err
	}
	then, err := w.Memory.AsCheckedOut(e.Path, version)
	if err != nil {
		return nil, err
	}
	if _, err := w.note(e.Path); err != nil { // it may be in another encoding by now
		return nil, err
	}
	now, _, err := w.draft.Read(e.Path)
	if err != nil {
		return nil, err
	}
	without := notes.Parse(e.Path, then).Remove(e)
	if err := errors.Join(w.draft.Put(e.Path, merge.Favoring(e.Path, without, then, now)), w.unbury(e)); err != nil {
		return nil, err
	}
	_, err = w.commit("Restore "+e.ID, []notes.Entry{e})
	return &Restored{Action: Add, ID: e.ID, Path: e.Path, Rev: commit, Text: w.Redact(e.Text)}, err
}

func (w *writer) unbury(e notes.Entry) error {
	for _, tombstone := range notes.Tombstones(w.Memory.Root, e.ID) {
		if err := w.draft.Delete(tombstone); err != nil {
			return err
		}
	}
	return nil
}

// Outrank returns an old version of a note with a new time on each entry that a later one in another
// file would supersede. stays picks the files that do not go back with it.
func (b *Book) Outrank(path string, content []byte, stays func(path string) bool) ([]byte, error) {
	note := notes.Parse(path, content)
	for _, e := range slices.Backward(note.Entries) { // so that a rewrite moves no line that is still to come
		if !e.Marked || note.Locked != nil {
			continue
		}
		copies, err := b.sharingName(e)
		if err != nil {
			return nil, err
		}
		latest := e
		for _, other := range copies[1:] {
			if stays(other.Path) && other.Supersedes(latest) && other.Text != e.Text {
				latest = other
			}
		}
		if latest.Path != path {
			e.Time = latest.Time.Truncate(time.Millisecond).Add(time.Millisecond)
			content = notes.Parse(path, content).Replace(e, e.Meta, e.Text)
		}
	}
	return content, nil
}
