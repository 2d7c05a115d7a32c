package notebook

import (
	"cmp"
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
	"github.com/git-memory/git-memory/internal/worktree"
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
		err = Absent(name, commit).Hint("git memory history " + term.PathArgument(name))
	case e.Form == notes.File:
		place = e.Path
	}
	return place, e, err
}

// Absent is the failure to find a name in the version to go back to.
func Absent(name, commit string) *fault.Error {
	return fault.Usage("not_in_revision", name+" is not in version "+commit[:7]).Reassure("nothing was changed")
}

// A Restoration is what gives an entry its earlier version. Nothing of it has been judged or written.
type Restoration struct {
	Restored
	Edits    []worktree.Edit
	Subject  string
	Trailers []memory.Trailer
	// IsNew says that the memory has no version of the entry now.
	IsNew bool
	// HeldSecret says that it had a secret in its old note, whose other lines may be all that shows it.
	HeldSecret bool
}

// DraftRestore works out the restoration of an entry that Earlier has found. The caller never commits the draft.
func (b *Book) DraftRestore(draft *worktree.Transaction, e notes.Entry, name, commit string) (*Restoration, error) {
	w, errWriter := b.writerOf(draft)
	then, errThen := b.Memory.Objects.ContentAt(commit, e.Path)
	if err := cmp.Or(errWriter, errThen); err != nil {
		return nil, err
	}
	current, err := w.named(name, e.Scope)
	if err == nil && len(current) == 0 && e.Key != "" {
		current, err = w.named(e.Key, e.Scope)
	}
	if err != nil {
		return nil, err
	}
	if len(current) > 0 && isTwinOf(current[0], e, notes.Parse(e.Path, then)) {
		current = nil
	}
	r := &Restoration{Restored: Restored{Action: Add, Rev: commit, Text: b.maskedIn(then, e)}, IsNew: len(current) == 0}
	r.HeldSecret = r.Text != e.Text
	verb := verbOf(Add)
	switch {
	case e.Scope == notes.Session:
		err = fault.Usage("cannot_edit", name+" is a session's entry, which has no versions").Reassure("nothing was changed").Hint("edit " + term.PathArgument(e.Path))
	case !r.IsNew:
		r.Action, verb = Update, verbOf(Update)
		e, err = w.restoreAs(e, current[0])
	case (!e.Marked || e.Stays) && files.Has(w.Memory.Path(e.Path)):
		verb, err = "Restore", w.restoreOwnLine(e, commit)
	default:
		e, err = w.restoreAs(e, notes.Entry{})
	}
	if err != nil {
		return nil, err
	}
	return r, w.describeRestoration(r, verb, e)
}

// isTwinOf reports whether now is a like line from under another heading, which took over e's id when e was removed.
func isTwinOf(now, e notes.Entry, then *notes.Note) bool {
	return !now.Marked && now.Path == e.Path && !slices.Equal(now.Headings, e.Headings) && slices.ContainsFunc(then.Entries, func(other notes.Entry) bool {
		return other.Text == now.Text && slices.Equal(other.Headings, now.Headings)
	})
}

// describeRestoration completes r from the draft, where the entry stands as e.
func (w *writer) describeRestoration(r *Restoration, verb string, e notes.Entry) error {
	if r.ID, r.Path, r.Edits = e.ID, e.Path, w.draft.Edits(); len(r.Edits) == 0 {
		r.Action = Noop
	}
	note, err := w.read(e.Path)
	if found := note.Find(e.ID); len(found) > 0 && !r.HeldSecret {
		content, _, _ := w.draft.Read(e.Path) // it has just been read
		if masked := w.maskedIn(content, found[0]); masked != found[0].Text {
			r.Text = masked
		}
	}
	subject, source := w.message(verb, e, r.Text)
	r.Subject, r.Trailers = subject, append(w.naming(e), source...)
	return err
}

// restoreAs drafts e as the next version of old, which is zero if there is none, and returns it as it then stands.
func (w *writer) restoreAs(e, old notes.Entry) (notes.Entry, error) {
	if old.ID != "" {
		e.ID, e.Path, e.Time, e.Device, e.Stays = old.ID, old.Path, old.Time, old.Device, old.Stays
	}
	var outcome Outcome
	e, err := w.draftVersion(e, old, "", &outcome)
	if err != nil || outcome.Action == Noop {
		return old, err
	}
	return w.readBack(e)
}

// restoreOwnLine puts a line of the owner's back where it stood, and as it was
// written, by merging in the one change that adds it.
func (w *writer) restoreOwnLine(e notes.Entry, commit string) error {
	version, err := w.Memory.Objects.Lookup(commit, e.Path)
	if err != nil {
		return err
	}
	then, err := w.Memory.AsCheckedOut(e.Path, version)
	if err != nil {
		return err
	}
	note, err := w.note(e.Path) // it may be in another encoding by now
	if err != nil {
		return err
	}
	now, _, err := w.draft.Read(e.Path)
	if err != nil {
		return err
	}
	old := notes.Parse(e.Path, then)
	merged := merge.Files(e.Path, old.Remove(e), then, now)
	if len(merged.Clashes) > 0 {
		merged.Text = note.Append(old.SectionOf(e), old.Markdown(e)) // its place is gone
	}
	return errors.Join(w.draft.Put(e.Path, merged.Text), w.unbury(e))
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
