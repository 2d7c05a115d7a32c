package notebook

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/term"
)

// The sections of the index that writes add to.
const (
	entriesHeading  = "Remembered"
	pointersHeading = "Topics"
)

// place puts e in the draft, takes old and its copies out, and returns e's file.
func (w *writer) place(e, old notes.Entry) (path string, err error) {
	var outgoing []notes.Entry
	if old.ID != "" {
		if err := checkRewritable(old); err != nil {
			return "", err
		}
		if outgoing, err = w.versionsOf(old); err != nil {
			return "", err
		}
		w.lost = append(w.lost, old)
	}
	if path, err = w.homeOf(e); err != nil {
		return "", err
	}
	if old.Form == notes.File || path == old.Path {
		if err := w.replace(old, e); err != nil {
			return "", err
		}
		return old.Path, w.remove(outgoing[1:]...)
	}
	if path, err = w.add(path, e); err != nil {
		return "", err
	}
	return path, w.remove(outgoing...)
}

// versionsOf returns e, and every other copy that a merge has left of it. A line
// that the owner copied, marker and all, and then reworded is another fact: it
// gets an id of its own, so that it outlives e.
func (w *writer) versionsOf(e notes.Entry) (versions []notes.Entry, err error) {
	copies, err := w.sharingName(e)
	for _, c := range copies {
		if c.ID != e.ID || !c.Time.Equal(e.Time) || c.Text == e.Text {
			versions = append(versions, c)
			continue
		}
		own := c
		own.ID, own.Key = notes.Digest(c.ID, c.Text), ""
		if err := w.replace(c, own); err != nil {
			return nil, err
		}
	}
	return versions, err
}

func checkRewritable(e notes.Entry) error {
	switch e.Form {
	case notes.Unit:
		return fault.Usage("dynamic_unit", e.ID+" is a unit of dynamic memory").Hint("git memory dynamic -h")
	case notes.Row, notes.Code, notes.Title:
		return fault.Usage("cannot_edit", e.ID+" is a table row, a code block or a heading").Hint("edit " + term.PathArgument(e.Place()))
	default:
		return nil
	}
}

// homeOf returns the file for e, whose Path is the file it asks for, if any.
// The index is loaded into every prompt, so it takes nothing long or quoted.
func (w *writer) homeOf(e notes.Entry) (string, error) {
	const mostBytes, mostLines = 600, 5
	index := w.ceiling().Path
	bulky := len(e.Text) > mostBytes || strings.Count(e.Text, "\n") >= mostLines
	switch {
	case e.Scope == notes.Session:
		return w.corpus.Session, nil
	case e.Path != "" && e.Path != index && e.Path != w.corpus.Session:
		return e.Path, nil
	case e.Quoted || bulky && !e.Stays:
		return w.shelfFor(e)
	}
	return index, nil
}

func (w *writer) replace(old, e notes.Entry) error {
	note, err := w.note(old.Path)
	if err != nil {
		return err
	}
	found, err := locate(note, old)
	if err != nil {
		return err
	}
	return w.put(old.Path, note.Replace(found[0], e.Meta, e.Text))
}

// add appends e to the note at path, or to a shelf if that is a full index.
func (w *writer) add(path string, e notes.Entry) (string, error) {
	e.Stays = false
	item := notes.Format(e.Meta, e.Text)
	if path == w.ceiling().Path {
		added, err := w.addToIndex(entriesHeading, item, e.ID)
		if added || err != nil {
			return path, err
		}
		if err := w.noRoom(); err != nil {
			return "", err
		}
		if path, err = w.shelfFor(e); err != nil {
			return "", err
		}
	}
	return path, w.appendTo(path, item)
}

// addToIndex reports false if the lines that may not move leave no room.
func (w *writer) addToIndex(heading, item, id string) (bool, error) {
	index, err := w.noteOrNew(w.ceiling().Path)
	if err != nil {
		return false, err
	}
	content := index.Append(heading, item)
	if w.fullness(content) > 1 {
		grown := notes.Parse(index.Path, content)
		others := slices.DeleteFunc(movable(grown), func(e notes.Entry) bool { return e.ID == id })
		if w.fullness(grown.Remove(others...)) > 1 {
			return false, nil
		}
	}
	return true, w.put(index.Path, content)
}

func (w *writer) appendTo(path string, items ...string) error {
	note, err := w.noteOrNew(path)
	if err != nil {
		return err
	}
	return w.put(path, note.Append("", items...))
}

// noteOrNew gives a missing note a title, the same one on every device.
func (w *writer) noteOrNew(path string) (*notes.Note, error) {
	if _, exists, err := w.draft.Read(path); exists || err != nil || path == w.corpus.Session {
		return w.note(path)
	}
	if hidden, err := w.hidden([]string{path}); err != nil {
		return nil, err
	} else if hidden[path] {
		return nil, hiddenFile(path)
	}
	return notes.Parse(path, []byte(w.frontmatterFor(path)+"# "+titleOf(path)+"\n")), nil
}

func hiddenFile(path string) error {
	return fault.Refused("private_path", path+" is private or ignored, so it would neither sync nor be found").
		Reassure("nothing was written").Hint("choose another --topic")
}

// readBack finds e in the draft, to report its place and to prove that the
// Markdown around it has not changed its meaning.
func (w *writer) readBack(e notes.Entry) (notes.Entry, error) {
	for _, path := range append([]string{e.Path}, w.draft.Paths()...) {
		note, err := w.note(path)
		if err != nil {
			return e, err
		}
		for _, stored := range note.Find(e.ID) {
			if stored.Text == e.Text || stored.Form == notes.File {
				stored.Scope = e.Scope
				return stored, nil
			}
		}
	}
	return e, fault.Usage("cannot_edit", "the Markdown in "+e.Path+" would swallow this entry").
		Reassure("nothing was written").Hint("choose another --topic")
}
