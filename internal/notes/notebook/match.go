package notebook

import (
	"cmp"
	"math"
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A Twin is an entry that shares most of its words with a new text.
type Twin struct {
	Ref
	Overlap float64 `json:"overlap"`

	entry    notes.Entry
	relation overlap.Relation
}

// A Ref is an entry as a report names it.
type Ref struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Ref returns e for a report, with any secret cut out.
func (b *Book) Ref(e notes.Entry) Ref { return Ref{e.ID, e.Path, e.Line, b.Redact(e.Text)} }

// twinsOf returns the entries of a scope that are like text, closest first.
func (b *Book) twinsOf(text, scope string) ([]Twin, error) {
	ix, err := b.open()
	if err != nil {
		return nil, err
	}
	alike, err := ix.Alike(text)
	prepared, twins := overlap.Prepare(text), []Twin{}
	alike, _ = b.sift(alike)
	for _, e := range alike {
		if e.Scope != scope || e.Kind == notes.Pointer || e.Form == notes.Title {
			continue
		}
		if relation, share := overlap.Compare(overlap.Prepare(e.Text), prepared); relation != overlap.Unrelated {
			twins = append(twins, Twin{b.Ref(e), math.Round(share*100) / 100, e, relation})
		}
	}
	slices.SortStableFunc(twins, func(x, y Twin) int {
		return cmp.Or(cmp.Compare(y.relation, x.relation), cmp.Compare(y.Overlap, x.Overlap))
	})
	return twins, err
}

// standsFor returns the index of the twin that r repeats or corrects, or -1.
func (b *Book) standsFor(r Request, target string, twins []Twin) int {
	repeats := func(t Twin) bool { return t.relation == overlap.Same && r.Key == "" && b.fitsTopic(t, target) }
	if i := slices.IndexFunc(twins, func(t Twin) bool { return repeats(t) && t.entry.Marked }); i >= 0 {
		return i
	}
	chosen := -1
	for i, t := range twins {
		e := t.entry
		switch {
		case repeats(t):
			return i
		case t.relation <= overlap.Similar || !b.isStanding(e) || r.Kind == notes.Event:
		case r.Key != "" && (e.Key != "" || t.relation < overlap.Restates): // a new key names a new thing
		case !b.fitsTopic(t, target):
		case chosen < 0:
			chosen = i
		case t.relation == overlap.Revalues && twins[chosen].relation == overlap.Revalues:
			return -1 // it could correct either
		}
	}
	return chosen
}

// isStanding reports whether e states a lasting fact in a place that may be
// rewritten unasked: not in a log, a table or the persona.
func (b *Book) isStanding(e notes.Entry) bool {
	if e.Form != notes.Item && e.Form != notes.Paragraph || e.Kind == notes.Event || e.Kind == notes.Pointer {
		return false
	}
	return (e.Marked && !e.Stays || e.Logged().IsZero()) && !b.isPersona(e.Path)
}
