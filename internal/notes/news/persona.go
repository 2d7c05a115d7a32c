package news

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
)

// In the persona a heading is part of the rule: "ask first" under "Always" is not "ask first" under "Never".

// withHeadings adds the headings that differ, and the entries that went under another.
func withHeadings(before, after *Version, gone, came []Entry) (allGone, allCame []Entry) {
	kept := keptEntries(before, after)
	before.renamed = renames(kept, before.parents(), after.parents())
	goneHeadings, cameHeadings := onlyIn(before.outline(), after.outline())
	for i, h := range goneHeadings {
		goneHeadings[i].becomes = before.renamed[titleOf(h)]
	}
	for i, h := range cameHeadings {
		cameHeadings[i].becomes = titleOf(h)
	}
	isTitle := func(e Entry) bool { return e.Form == notes.Title }
	allGone, allCame = append(slices.DeleteFunc(gone, isTitle), goneHeadings...), append(slices.DeleteFunc(came, isTitle), cameHeadings...)
	for _, edit := range kept {
		if edit.IsReheading() {
			allGone, allCame = append(allGone, *edit.Old), append(allCame, *edit.New)
		}
	}
	byLine := func(a, b Entry) int { return a.Line - b.Line }
	slices.SortStableFunc(allGone, byLine)
	slices.SortStableFunc(allCame, byLine)
	return allGone, allCame
}

func titleOf(heading Entry) string {
	_, title := markdown.Heading(heading.Text)
	return title
}

// outline is the version with its headings for entries.
func (v *Version) outline() *Version {
	outline := &Version{Path: v.Path, Text: v.Text, Persona: v.Persona, isOutline: true}
	for _, h := range v.readHeadings() {
		outline.entries = append(outline.entries, notes.Entry{Text: h.text, Path: v.Path, Line: h.line, Form: notes.Title})
	}
	return outline
}

// keptEntries pairs the entries that both versions have to the letter.
func keptEntries(before, after *Version) []Edit {
	p := newPairing(Delta{Gone: before.all(), Came: after.all()})
	p.byName(func(e Entry) string { return e.Key + "\x00" + e.Text + "\x00" + e.Under() })
	p.byName(func(e Entry) string { return e.Key + "\x00" + e.Text })
	return slices.DeleteFunc(p.edits(), func(e Edit) bool { return e.Old == nil || e.New == nil })
}

// renames gives a heading that is gone the new one that took over its lines, the most lines first.
// That is one change, and not one for each line.
func renames(kept []Edit, old, now map[string]bool) map[string]string {
	type rename struct{ from, to string }
	var found []rename
	lines := map[rename]int{}
	for _, edit := range kept {
		for i := range min(len(edit.Old.Headings), len(edit.New.Headings)) {
			if r := (rename{edit.Old.Headings[i], edit.New.Headings[i]}); !now[r.from] && !old[r.to] {
				if lines[r]++; lines[r] == 1 {
					found = append(found, r)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b rename) int { return lines[b] - lines[a] })
	renamed, taken := map[string]string{}, map[string]bool{}
	for _, r := range found {
		if renamed[r.from] == "" && !taken[r.to] {
			renamed[r.from], taken[r.to] = r.to, true
		}
	}
	return renamed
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

// IsReheading reports whether an entry of the persona went under another heading of its file.
func (e Edit) IsReheading() bool {
	if e.Old == nil || e.New == nil || !e.Old.In.Persona || !e.New.In.Persona || e.Old.Path != e.New.Path {
		return false
	}
	return !slices.EqualFunc(e.Old.Headings, e.New.Headings, func(was, is string) bool { return was == is || e.Old.In.renamed[was] == is })
}
