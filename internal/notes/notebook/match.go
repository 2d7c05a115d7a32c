package notebook

import (
	"cmp"
	"math"
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A Twin is an entry that shares most of its words, or its subject, with a new text.
type Twin struct {
	Ref
	Overlap  float64 `json:"overlap"`
	Outdated bool    `json:"outdated,omitempty"` // perhaps, by the new text

	entry    stated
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
func (b *Book) Ref(e notes.Entry) Ref { return Ref{e.ID, e.Path, e.Line, b.RedactIn(e.Path, e.Text)} }

// near returns the active entries of e's scope that are worth comparing with it.
func (b *Book) near(e stated) ([]stated, error) {
	ix, err := b.open()
	if err != nil {
		return nil, err
	}
	alike, err := ix.Alike(e.text.Synonyms() + " " + e.label + " " + e.Text)
	alike, _ = b.sift(alike)
	var near []stated
	for _, other := range alike {
		if other.Scope == e.Scope && isStatement(other) {
			near = append(near, state(other))
		}
	}
	return near, err
}

// twinsOf returns those of near that are like the given entry, closest first.
func (b *Book) twinsOf(given stated, near []stated) []Twin {
	const rare = 2 // entries
	holders := map[string]int{}
	for _, e := range near {
		for _, word := range e.text.Shared(given.text) {
			holders[word]++
		}
	}
	isRare := func(word string) bool { return holders[word] <= rare }
	twins := []Twin{}
	for _, e := range near {
		relation, share := e.compare(given)
		if relation > overlap.Touches || relation == overlap.Touches && slices.ContainsFunc(e.text.Shared(given.text), isRare) {
			twins = append(twins, Twin{Ref: b.Ref(e.Entry), Overlap: math.Round(share*100) / 100, entry: e, relation: relation})
		}
	}
	slices.SortStableFunc(twins, func(x, y Twin) int {
		return cmp.Or(cmp.Compare(y.relation, x.relation), cmp.Compare(y.Overlap, x.Overlap))
	})
	return twins
}

// standsFor returns the index of the twin that r repeats or corrects, or -1.
func (b *Book) standsFor(r Request, target string, twins []Twin) int {
	repeats := func(t Twin) bool { return t.relation == overlap.Same && r.Key == "" && b.fitsTopic(t, target) }
	if i := slices.IndexFunc(twins, func(t Twin) bool { return repeats(t) && t.entry.Marked }); i >= 0 {
		return i
	}
	chosen := -1
	for i, t := range twins {
		e := t.entry.Entry
		switch {
		case repeats(t):
			return i
		case t.relation < overlap.Corrects || !b.isStanding(e) || r.Kind == notes.Event:
		case r.Key != "" && (e.Key != "" || t.relation < overlap.Restates): // a new key names a new thing
		case !b.fitsTopic(t, target):
		case chosen < 0:
			chosen = i
		case t.relation == overlap.Corrects && twins[chosen].relation == overlap.Corrects:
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
