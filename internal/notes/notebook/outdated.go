package notebook

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A write that is not sure replaces nothing, so the memory can hold an entry
// and a later one that may outdate it. Such pairs are found from the texts each
// time, and so also when two devices wrote them.

// Outdating returns the later entries that may outdate e, newest first.
func (b *Book) Outdating(e notes.Entry) ([]notes.Entry, error) {
	older := state(e)
	near, err := b.near(older)
	return b.outdating(older, near), err
}

// OutdatingEach is Outdating for all of entries at once, by their Place.
func (b *Book) OutdatingEach(entries []notes.Entry) map[string][]notes.Entry {
	p, found := newPool(entries), map[string][]notes.Entry{}
	asked := make([]bool, len(p.entries))
	for i, e := range p.entries {
		if !e.Marked {
			continue
		}
		for _, j := range append(p.near(i), i) {
			if older := p.entries[j]; !asked[j] && (j == i || older.relationTo(e) >= overlap.Differs) {
				var near []stated
				for _, k := range append(p.near(j), i) {
					near = append(near, p.entries[k])
				}
				found[older.Place()], asked[j] = b.outdating(older, near), true
			}
		}
	}
	return found
}

// outdating returns those of near that may outdate e, newest first.
func (b *Book) outdating(e stated, near []stated) (later []notes.Entry) {
	if e.Kind == notes.Event || !isStatement(e.Entry) {
		return nil
	}
	var differing []stated
	for _, other := range near {
		if other.ID == e.ID || e.Key != "" && other.Key != "" || !e.Marked && !other.Marked || b.areApart(e, other) {
			continue
		}
		switch relation := e.relationTo(other); {
		case relation == overlap.Differs:
			differing = append(differing, other)
		case (relation == overlap.Outdates || relation == overlap.Corrects) && b.mayOutdate(other.Entry, e.Entry):
			later = append(later, other.Entry)
		}
	}
	// One other value may be a correction. Two make a list, and so does a log.
	differing = slices.CompactFunc(differing, func(x, y stated) bool { return x.ID == y.ID })
	if len(differing) == 1 && e.Logged().IsZero() {
		if other := differing[0].Entry; other.Marked && other.Kind != notes.Event && b.mayOutdate(other, e.Entry) {
			later = append(later, other)
		}
	}
	slices.SortStableFunc(later, func(x, y notes.Entry) int { return y.Time.Compare(x.Time) })
	return slices.CompactFunc(later, func(x, y notes.Entry) bool { return x.ID == y.ID })
}

// mayOutdate reports whether e can have been written after other was last found to hold. A line without a marker has
// at most a day, so a write records which of those were there first. Where that is unknown, each may outdate the other.
func (b *Book) mayOutdate(e, other notes.Entry) bool {
	const day = 24 * time.Hour
	switch {
	case e.Distinct || e.Quoted || feedback.HelpedSince(b.Memory, other, e.Time):
		return false
	case e.Marked:
		return !other.Marked || e.Time.After(other.Time)
	}
	written := cmp.Or(e.Logged(), e.Time)
	return !strings.Contains(other.After, e.ID) && (written.IsZero() || written.Add(day).After(other.Time))
}

// link marks the twins that e may outdate, and returns the ids for e.After. e takes the place of old.
func (w *writer) link(e stated, old notes.Entry, twins []Twin, near []stated) string {
	e.ID, e.Marked, e.Time = cmp.Or(e.ID, "new"), true, w.now
	e.Path = cmp.Or(e.Path, w.ceiling().Path)
	near = append(slices.DeleteFunc(slices.Clone(near), func(other stated) bool { return other.ID == old.ID }), e)
	var after []string
	for i, t := range twins {
		twins[i].Outdated = slices.ContainsFunc(w.outdating(t.entry, near), func(later notes.Entry) bool { return later.ID == e.ID })
		if reverse := e.relationTo(t.entry); !t.entry.Marked && (reverse == overlap.Outdates || reverse == overlap.Corrects) {
			after = append(after, t.ID)
		}
	}
	return strings.Join(after, ",")
}
