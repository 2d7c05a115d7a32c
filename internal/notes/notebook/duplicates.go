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

	// Newest first: of two equal entries, the earlier in this list stays.
	slices.SortStableFunc(active, func(x, y notes.Entry) int { return y.Time.Compare(x.Time) })
	p := newPool(active)
	for i, e := range active {
		if e.Distinct || e.Key != "" || e.Stays || e.Form != notes.Item || e.Kind == notes.Pointer {
			continue
		}
		if j, reason := b.keeperOf(p, i); j >= 0 && !b.isPersona(e.Path) {
			p.gone[i] = true
			found = append(found, duplicate{e, active[j].ID, reason})
		}
	}
	read := map[string]*notes.Note{}
	return slices.DeleteFunc(found, func(d duplicate) bool {
		if read[d.entry.Path] == nil {
			read[d.entry.Path] = b.corpus.Read(d.entry.Path)
		}
		note := read[d.entry.Path]
		return note.Locked != nil || !d.entry.Marked && note.HasNested(d.entry)
	})
}

// A pool finds the entries that could stand for one another without comparing all pairs.
type pool struct {
	entries []notes.Entry
	texts   []overlap.Text
	having  map[string][]int // by word
	gone    []bool
}

func newPool(entries []notes.Entry) *pool {
	p := &pool{entries: entries, having: map[string][]int{}, gone: make([]bool, len(entries))}
	for i, e := range entries {
		p.texts = append(p.texts, overlap.Prepare(e.Text))
		for _, word := range slices.Compact(slices.Sorted(slices.Values(p.texts[i].Anchors()))) {
			p.having[word] = append(p.having[word], i)
		}
	}
	return p
}

// rivals returns the entries that have entry i's rarest word. Where even that
// is common, as in a generated list, the nearest in time have to do.
func (p *pool) rivals(i int) []int {
	const reach = 200
	rarest := slices.MinFunc(p.texts[i].Anchors(), func(a, b string) int { return len(p.having[a]) - len(p.having[b]) })
	rivals := p.having[rarest]
	at, _ := slices.BinarySearch(rivals, i)
	return rivals[max(0, at-reach):min(len(rivals), at+reach)]
}

// keeperOf returns the entry that stands for entry i and why, or -1.
func (b *Book) keeperOf(p *pool, i int) (keeper int, reason string) {
	e := p.entries[i]
	var corrections []int
	for _, j := range p.rivals(i) {
		other := p.entries[j]
		if j == i || p.gone[j] || !mayAbsorb(other, e) || !b.SameSubject(e, other) {
			continue
		}
		// A line of the owner's, or one with a key, stays even if it is the older.
		outranks := j < i || e.Marked && (!other.Marked || other.Stays || other.Key != "" || other.Distinct)
		relation, _ := overlap.Compare(p.texts[i], p.texts[j])
		switch {
		case relation == overlap.Same && outranks && (e.Marked || e.Logged().IsZero()):
			return j, "the same"
		case relation <= overlap.Similar || !e.Marked || !b.isStanding(e) || !b.isStanding(other):
		case relation == overlap.Restates && outranks:
			return j, "the same in other words"
		case relation == overlap.Extends && (j < i || shortens(p.texts[j], p.texts[i])):
			return j, "part of a longer entry"
		case relation == overlap.Revalues:
			corrections = append(corrections, j)
		}
	}
	// Two values from one device were kept on purpose. With more than two, it is unclear which corrects which.
	if len(corrections) == 1 {
		j := corrections[0]
		if other := p.entries[j]; other.Marked && !other.Distinct && other.Device != e.Device && other.Time.After(e.Time) && b.revaluesOnly(p, j, i) {
			return j, "a later entry changes its value"
		}
	}
	return -1, ""
}

func shortens(older, newer overlap.Text) bool {
	relation, _ := overlap.Compare(older, newer)
	return relation == overlap.Shortens
}

// revaluesOnly reports whether entry i is the only one that entry j could correct.
func (b *Book) revaluesOnly(p *pool, j, i int) bool {
	return !slices.ContainsFunc(p.rivals(j), func(k int) bool {
		relation, _ := overlap.Compare(p.texts[k], p.texts[j])
		return k != i && relation == overlap.Revalues && p.entries[k].Scope == p.entries[j].Scope && b.isStanding(p.entries[k])
	})
}

// mayAbsorb reports whether dropping e for keeper would lose only words.
func mayAbsorb(keeper, e notes.Entry) bool {
	if !e.Marked { // the owner's line goes only if the same list has it twice
		return !keeper.Marked && keeper.Path == e.Path && keeper.Form == e.Form && slices.Equal(keeper.Headings, e.Headings) && keeper.Text == e.Text
	}
	outlasts := keeper.Expires.IsZero() || !e.Expires.IsZero() && !keeper.Expires.Before(e.Expires)
	return keeper.Scope == e.Scope && outlasts && keeper.Quoted == e.Quoted && (e.Source == "" || keeper.Source != "") &&
		(keeper.Form == notes.Item || keeper.Form == notes.Paragraph) && (keeper.Marked || keeper.Logged().IsZero())
}
