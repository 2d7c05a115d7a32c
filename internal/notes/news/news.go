// Package news says which entries were added, changed and removed between two
// states of some notes. It reads no file.
package news

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// An Entry is an entry of one Version.
type Entry struct {
	*notes.Entry
	In *Version

	after    string        // the last unchanged text above it
	prepared *overlap.Text // made on first use
	becomes  string        // for a heading of the persona, its title in the newer version
}

// words is what has to differ for an entry to be another. Its marker and its line breaks do not count.
func words(e *notes.Entry) string {
	if e.Form == notes.Code {
		return e.Text
	}
	text := e.Text
	if strings.ContainsAny(text, "\n\t") || strings.Contains(text, "  ") {
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' || r == '\t' }), " ")
	}
	if e.Key != "" {
		return e.Key + "\x00" + text
	}
	return text
}

func placeAndWords(e Entry) string { return e.Path + "\x00" + words(e.Entry) }

func (e Entry) isNoteTitle() bool {
	return e.Form == notes.Title && e.Line == 1 && strings.HasPrefix(e.Text, "# ") && !e.In.Persona
}

// A Delta is the entries that one state has and the other lacks, in any number of files.
type Delta struct{ Gone, Came []Entry }

// Add adds what differs between two versions of a file, and reports whether anything does.
func (d *Delta) Add(before, after *Version) bool {
	gone, came := onlyIn(before, after)
	gone = slices.DeleteFunc(gone, func(e Entry) bool { return e.isNoteTitle() || after.hasHeading(e) })
	came = slices.DeleteFunc(came, func(e Entry) bool { return e.isNoteTitle() || before.hasHeading(e) })
	if before.Persona && before.Text != "" && after.Text != "" {
		gone, came = withHeadings(before, after, gone, came)
	}
	d.Gone, d.Came = append(d.Gone, gone...), append(d.Came, came...)
	return len(gone)+len(came) > 0
}

// Keep drops the entries that are not wanted.
func (d *Delta) Keep(wanted func(e Entry, came bool) bool) {
	d.Gone = slices.DeleteFunc(d.Gone, func(e Entry) bool { return !wanted(e, false) })
	d.Came = slices.DeleteFunc(d.Came, func(e Entry) bool { return !wanted(e, true) })
}

// Undo takes another delta out of this one. Settle then drops what both have.
func (d *Delta) Undo(other Delta) {
	d.Gone, d.Came = append(d.Gone, other.Came...), append(d.Came, other.Gone...)
}

// onlyIn returns the entries that each version has more often than the other.
func onlyIn(before, after *Version) (gone, came []Entry) {
	a, b := before.entries, after.entries
	same := func(i, j int) bool { return a[i].Text == b[j].Text && a[i].Key == b[j].Key }
	head, tail, most := 0, 0, min(len(a), len(b))
	for head < most && same(head, head) {
		head++
	}
	for head+tail < most && same(len(a)-1-tail, len(b)-1-tail) {
		tail++
	}
	unmatched := func(v *Version, others []notes.Entry) (found []Entry) {
		left := make(map[[2]string]int, len(others))
		for _, e := range others {
			left[[2]string{e.Key, e.Text}]++
		}
		above := ""
		for i := head; i < len(v.entries)-tail; i++ {
			e := &v.entries[i]
			if key := [2]string{e.Key, e.Text}; left[key] > 0 {
				left[key]--
				above = e.Text
			} else if v.above != nil {
				found = append(found, Entry{Entry: e, In: v, after: v.above[i]})
			} else {
				found = append(found, Entry{Entry: e, In: v, after: above})
			}
		}
		return found
	}
	return unmatched(before, b[head:len(b)-tail]), unmatched(after, a[head:len(a)-tail])
}

// An Edit is what became of one entry. An added one has no Old, and a removed one no New.
type Edit struct{ Old, New *Entry }

// Settle takes out the entries that only moved or were wrapped anew, and returns them.
// The persona is changed by what moves into it, out of it or under another heading, so that stays.
func (d *Delta) Settle() (moves []Edit) {
	if len(d.Gone) == 0 || len(d.Came) == 0 {
		return nil
	}
	p := newPairing(*d)
	p.byName(func(e Entry) string {
		if !e.In.Persona {
			return ""
		}
		return placeAndWords(e) + "\x00" + e.Under()
	})
	p.byName(placeAndWords)
	p.byName(func(e Entry) string { return words(e.Entry) })
	*d = Delta{}
	for _, edit := range p.edits() {
		if edit.Old != nil && edit.New != nil {
			moves = append(moves, edit)
		}
		if edit.Old != nil && (edit.New == nil || edit.IsReheading() || edit.Old.In.Persona && !edit.New.In.Persona) {
			d.Gone = append(d.Gone, *edit.Old)
		}
		if edit.New != nil && (edit.Old == nil || edit.IsReheading() || edit.New.In.Persona && !edit.Old.In.Persona) {
			d.Came = append(d.Came, *edit.New)
		}
	}
	return moves
}

// Edits has each entry of a settled delta once, with a reworded one beside its old wording.
func (d Delta) Edits() []Edit {
	p := newPairing(d)
	if len(d.Gone) > 0 && len(d.Came) > 0 {
		if slices.ContainsFunc(d.Gone, func(e Entry) bool { return e.In.Persona }) {
			p.byName(placeAndWords)
			p.byName(func(e Entry) string { return e.becomes })
		}
		p.byName(func(e Entry) string { return e.ID }) // a marker keeps it through a rewording
		p.byName(func(e Entry) string { return e.Key })
		p.byLikeness()
	}
	return p.edits()
}
