package news

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
)

// In the persona a heading is part of the rule: "ask first" under "Always" is not "ask first" under "Never".

// withHeadings adds the headings that differ, and the entries that went under another.
func withHeadings(before, after *Version, gone, came []Entry) (allGone, allCame []Entry) {
	isTitle := func(e Entry) bool { return e.Form == notes.Title }
	goneHeadings, cameHeadings := onlyIn(before.outline(), after.outline())
	from, to := reheaded(before, after)
	allGone = slices.Concat(slices.DeleteFunc(gone, isTitle), goneHeadings, from)
	allCame = slices.Concat(slices.DeleteFunc(came, isTitle), cameHeadings, to)
	byLine := func(a, b Entry) int { return a.Line - b.Line }
	slices.SortStableFunc(allGone, byLine)
	slices.SortStableFunc(allCame, byLine)
	return allGone, allCame
}

// outline is the version with its headings for entries.
func (v *Version) outline() *Version {
	outline := &Version{Path: v.Path, Text: v.Text, Persona: v.Persona, isOutline: true}
	for _, h := range v.readHeadings() {
		outline.entries = append(outline.entries, notes.Entry{Text: h.text, Path: v.Path, Line: h.line, Form: notes.Title})
	}
	return outline
}

// reheaded returns both sides of each entry that stands under something else now.
// A heading that was only renamed is one change, and not one for each line below it.
func reheaded(before, after *Version) (from, to []Entry) {
	p := newPairing(Delta{Gone: before.all(), Came: after.all()})
	p.byName(func(e Entry) string { return words(e.Entry) + "\x00" + e.Under() })
	p.byName(func(e Entry) string { return words(e.Entry) })
	old, now := before.parents(), after.parents()
	for _, edit := range p.edits() {
		if edit.Old != nil && edit.New != nil && (hasLeft(edit.Old, edit.New, now) || hasLeft(edit.New, edit.Old, old)) {
			edit.Old.reheaded, edit.New.reheaded = true, true
			from, to = append(from, *edit.Old), append(to, *edit.New)
		}
	}
	return from, to
}

// hasLeft reports whether e stands under something that the other side's version has too, but not above that side.
func hasLeft(e, other *Entry, parentsThere map[string]bool) bool {
	return slices.ContainsFunc(e.Headings, func(h string) bool { return parentsThere[h] && !slices.Contains(other.Headings, h) })
}

func (v *Version) all() (entries []Entry) {
	for i := range v.entries {
		if v.entries[i].Form != notes.Title {
			entries = append(entries, Entry{Entry: &v.entries[i], In: v})
		}
	}
	return entries
}

// parents is all that an entry of the version could stand under.
func (v *Version) parents() map[string]bool {
	parents := map[string]bool{}
	for _, h := range v.readHeadings() {
		parents[h.title] = true
	}
	for _, e := range v.entries {
		parents[e.Text] = true
		for _, h := range e.Headings {
			parents[h] = true
		}
	}
	return parents
}

// Under spells out the headings, labels and list items above an entry.
func (e Entry) Under() string { return strings.Join(e.Headings, " > ") }

// IsReheading reports whether the entry is the same, under another heading of the persona.
func (e Edit) IsReheading() bool {
	return e.Old != nil && e.New != nil && e.Old.reheaded && e.New.reheaded && e.Old.Under() != e.New.Under()
}
