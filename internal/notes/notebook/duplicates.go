package notebook

import (
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A duplicate is an entry that can go.
type duplicate struct {
	entry        notes.Entry
	into, reason string
}

// redundant returns those of entries that add nothing to the rest. Every device
// reaches the same answer from the same files.
func (b *Book) redundant(entries []notes.Entry) []duplicate {
	active, dead := b.sift(entries)
	var found []duplicate
	for _, e := range dead {
		reason := "superseded, or a second copy"
		if e.Forgotten(b.Memory.Root) {
			reason = "it was forgotten, which only rollback or remember takes back"
		}
		found = append(found, duplicate{entry: e, reason: reason})
	}
	found = slices.Concat(found, b.repeatedLines(active), b.absorbed(active))
	read := map[string]*notes.Note{}
	return slices.DeleteFunc(found, func(d duplicate) bool {
		if read[d.entry.Path] == nil {
			read[d.entry.Path] = b.corpus.Read(d.entry.Path)
		}
		note := read[d.entry.Path]
		return note.Locked != nil || !d.entry.Marked && note.HasNested(d.entry)
	})
}

// repeatedLines returns the owner's lines that one unbroken list has twice. A log or a numbered list may repeat itself.
func (b *Book) repeatedLines(entries []notes.Entry) (found []duplicate) {
	var last notes.Entry
	listed := map[string]notes.Entry{}
	for _, e := range entries {
		if e.Path != last.Path || e.Line > last.End()+1 || last.Form != notes.Item {
			listed = map[string]notes.Entry{}
		}
		if last = e; e.Marked || e.Form != notes.Item || e.IsStep() {
			continue
		}
		if first, ok := listed[e.Text]; !ok || !slices.Equal(first.Headings, e.Headings) {
			listed[e.Text] = e
		} else if e.Logged().IsZero() && !b.isPersona(e.Path) {
			found = append(found, duplicate{e, first.ID, "the same"})
		}
	}
	return found
}

// absorbed returns the entries of ours that another repeats, extends or corrects.
func (b *Book) absorbed(entries []notes.Entry) (found []duplicate) {
	p := newPool(entries)
	for i, e := range p.entries {
		if !e.Marked || e.Distinct || e.Key != "" || e.Stays || e.Form != notes.Item {
			continue
		}
		if j, reason := b.keeperOf(p, i); j >= 0 && !b.isPersona(e.Path) {
			p.gone[i] = true
			found = append(found, duplicate{e.Entry, p.entries[j].ID, reason})
		}
	}
	return found
}

// keeperOf returns the entry that stands for entry i and why, or -1.
func (b *Book) keeperOf(p *pool, i int) (keeper int, reason string) {
	e := p.entries[i]
	var corrections []int
	for _, j := range p.near(i) {
		other := p.entries[j]
		relation := e.relationTo(other)
		if relation < overlap.Corrects || !mayAbsorb(other.Entry, e.Entry) {
			continue
		}
		together := b.areTogether(e.Entry, other.Entry)
		// A line of the owner's, or one with a key or a topic, stays even if it is the older.
		outranks := j < i || !other.Marked || other.Stays || other.Key != "" || other.Distinct || !together
		switch {
		case !together && (relation < overlap.Restates || !b.isLoose(e.Entry) || e.text.Subject() == ""):
		case relation == overlap.Same && outranks:
			return j, "the same"
		case !b.isStanding(e.Entry) || !b.isStanding(other.Entry):
		case relation == overlap.Restates && outranks:
			return j, "the same in other words"
		case relation == overlap.Extends && j < i:
			return j, "part of a longer entry"
		case relation == overlap.Corrects:
			corrections = append(corrections, j)
		}
	}
	// Two values from one device were kept on purpose. With more than two, it is unclear which corrects which.
	if len(corrections) == 1 {
		j := corrections[0]
		if other := p.entries[j]; other.Marked && other.Device != e.Device && b.mayOutdate(other.Entry, e.Entry) && b.correctsOnly(p, j, i) {
			return j, "a later entry changes its value"
		}
	}
	return -1, ""
}

// correctsOnly reports whether entry i is the only one that entry j could correct.
func (b *Book) correctsOnly(p *pool, j, i int) bool {
	return !slices.ContainsFunc(p.near(j), func(k int) bool {
		return k != i && p.entries[k].relationTo(p.entries[j]) == overlap.Corrects && b.isStanding(p.entries[k].Entry)
	})
}

// mayAbsorb reports whether dropping e for keeper would lose only words.
func mayAbsorb(keeper, e notes.Entry) bool {
	outlasts := keeper.Expires.IsZero() || !e.Expires.IsZero() && !keeper.Expires.Before(e.Expires)
	return outlasts && keeper.Quoted == e.Quoted && (e.Source == "" || keeper.Source != "") &&
		(keeper.Form == notes.Item || keeper.Form == notes.Paragraph) && (keeper.Marked || keeper.Logged().IsZero())
}
