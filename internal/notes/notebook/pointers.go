package notebook

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
)

// pointTo makes sure that the index says when to open a file.
func (w *writer) pointTo(file, when string) error {
	if file == w.ceiling().Path || file == w.corpus.Session {
		return nil
	}
	lines, target, err := w.indexLines(file)
	if err != nil || when == "" && linksTo(lines, target) {
		return err
	}
	trigger := cmp.Or(memory.OneLine(when), w.triggerFor(file))
	text := "[" + titleOf(file) + "](" + linkTo(target) + ") — " + trigger
	if when == "" && w.shelfTrigger(file) != "" {
		// With no marker, the lines that two devices add are the same, and never move.
		_, err = w.addToIndex(pointersHeading, "- "+text, "")
		return err
	}
	pointer := notes.Entry{Text: text, Meta: notes.Meta{
		ID: notes.Digest(notes.Pointer, file), Kind: notes.Pointer, Scope: notes.Workspace, Device: w.device, Time: w.now,
	}}
	earlier := slices.DeleteFunc(lines, func(e notes.Entry) bool { return e.ID != pointer.ID })
	switch {
	case len(earlier) == 0:
		_, err = w.addToIndex(pointersHeading, notes.Format(pointer.Meta, text), pointer.ID)
	case len(earlier) > 1 || earlier[0].Text != text:
		if err = w.remove(earlier[1:]...); err == nil {
			err = w.replace(earlier[0], pointer)
		}
	}
	return err
}

// indexLines returns the entries of the index and of its overflow, and the path of a file as they would link to it.
func (w *writer) indexLines(file string) (lines []notes.Entry, target string, err error) {
	index, errIndex := w.read(w.ceiling().Path)
	overflow, errOverflow := w.read(w.overflowPath())
	target, err = filepath.Rel(path.Dir(w.ceiling().Path), file)
	if err := cmp.Or(errIndex, errOverflow, err); err != nil {
		return nil, "", err
	}
	return slices.Concat(index.Entries, overflow.Entries), filepath.ToSlash(target), nil
}

func linksTo(lines []notes.Entry, target string) bool {
	return slices.ContainsFunc(lines, func(e notes.Entry) bool { return slices.Contains(e.Links(), notes.Link{Target: target}) })
}

func (w *writer) isPointedTo(file string) (bool, error) {
	lines, target, err := w.indexLines(file)
	return linksTo(lines, target), err
}

const indexTrigger = "before you answer from memory: it has the facts and preferences that were remembered"

// triggerFor says when to open a file.
func (b *Book) triggerFor(file string) string {
	if file == b.ceiling().Path {
		return indexTrigger
	}
	return cmp.Or(b.shelfTrigger(file), "when the subject is "+strings.ToLower(titleOf(file)))
}

// linkTo escapes only what would end a link, so that Chinese stays readable.
func linkTo(target string) string {
	var link strings.Builder
	for _, r := range target {
		if strings.ContainsRune(" ()#%", r) {
			link.WriteString(url.PathEscape(string(r)))
		} else {
			link.WriteRune(r)
		}
	}
	return link.String()
}

func titleOf(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	title := []rune(strings.ToLower(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_[]`", r) }), " ")))
	if len(title) == 0 {
		return "Notes"
	}
	title[0] = unicode.ToTitle(title[0])
	return string(title)
}
