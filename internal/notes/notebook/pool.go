package notebook

import (
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
)

// A pool finds the entries that are worth comparing, at a cost for each that does not grow with their number.
type pool struct {
	entries []stated         // newest first
	having  map[string][]int // by word or key, ascending
	gone    []bool
}

// newPool is empty if no entry has a marker, since the owner's lines are never judged against each other.
func newPool(entries []notes.Entry) *pool {
	p := &pool{having: map[string][]int{}}
	if !slices.ContainsFunc(entries, func(e notes.Entry) bool { return e.Marked }) {
		return p
	}
	for _, e := range entries {
		if isStatement(e) {
			p.entries = append(p.entries, state(e))
		}
	}
	slices.SortStableFunc(p.entries, func(x, y stated) int { return y.Time.Compare(x.Time) })
	for i, e := range p.entries {
		for _, key := range slices.Concat(e.whole.Words(), e.whole.Keys()) {
			p.having[key] = append(p.having[key], i)
		}
	}
	p.gone = make([]bool, len(p.entries))
	return p
}

// near returns the entries of i's scope that have one of its keys or of its rarest
// words. Where many have it, as in a generated list, it takes only those written just before and after.
func (p *pool) near(i int) []int {
	const rarest, reach = 2, 12
	text := p.entries[i].whole
	words := slices.DeleteFunc(slices.Clone(text.Words()), func(word string) bool { return len(p.having[word]) < 2 })
	slices.SortStableFunc(words, func(a, b string) int { return len(p.having[a]) - len(p.having[b]) })
	var near []int
	for _, key := range slices.Concat(words[:min(rarest, len(words))], text.Keys()) {
		having := p.having[key]
		at, _ := slices.BinarySearch(having, i)
		near = append(near, having[max(0, at-reach):min(len(having), at+reach+1)]...)
	}
	slices.Sort(near)
	return slices.DeleteFunc(slices.Compact(near), func(j int) bool { return j == i || p.gone[j] || p.entries[j].Scope != p.entries[i].Scope })
}
