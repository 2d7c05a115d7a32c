package news

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// The share of its words that an entry keeps if it was reworded. The further it went, the more.
const (
	alikeInPlace   = 0.3
	alikeInFile    = 0.5
	alikeElsewhere = 0.7
)

// A pairing gives entries that are gone a partner among those that came.
type pairing struct {
	Delta
	partner []*Entry // of each that came
	taken   []bool   // of each that is gone
}

func newPairing(d Delta) pairing {
	return pairing{d, make([]*Entry, len(d.Came)), make([]bool, len(d.Gone))}
}

func (p pairing) join(gone, came int) { p.partner[came], p.taken[gone] = &p.Gone[gone], true }

// edits lists the removed entries, and then the others in the order in which they now stand.
func (p pairing) edits() (edits []Edit) {
	for i := range p.Gone {
		if !p.taken[i] {
			edits = append(edits, Edit{Old: &p.Gone[i]})
		}
	}
	for i := range p.Came {
		edits = append(edits, Edit{p.partner[i], &p.Came[i]})
	}
	return edits
}

// byName pairs the entries that have one name, in their order. "" is none.
func (p pairing) byName(name func(Entry) string) {
	waiting := map[string][]int{}
	for i, e := range p.Gone {
		if n := name(e); n != "" && !p.taken[i] {
			waiting[n] = append(waiting[n], i)
		}
	}
	for i := 0; i < len(p.Came) && len(waiting) > 0; i++ {
		if n := name(p.Came[i]); p.partner[i] == nil && len(waiting[n]) > 0 {
			p.join(waiting[n][0], i)
			waiting[n] = waiting[n][1:]
		}
	}
}

// single lists the indexes of the entries that have no partner yet.
func (p pairing) single() (gone, came []int) {
	for i := range p.Gone {
		if !p.taken[i] {
			gone = append(gone, i)
		}
	}
	for i := range p.Came {
		if p.partner[i] == nil {
			came = append(came, i)
		}
	}
	return gone, came
}

// byLikeness pairs within each file, and then what is left across files.
func (p pairing) byLikeness() {
	gone, came := p.single()
	if len(gone) > 1 || len(came) > 1 {
		goneFrom, cameTo := map[string][]int{}, map[string][]int{}
		for _, i := range gone {
			goneFrom[p.Gone[i].Path] = append(goneFrom[p.Gone[i].Path], i)
		}
		for _, i := range came {
			cameTo[p.Came[i].Path] = append(cameTo[p.Came[i].Path], i)
		}
		for path := range goneFrom {
			p.closest(goneFrom[path], cameTo[path])
			if len(goneFrom[path]) == len(gone) && len(cameTo[path]) == len(came) {
				return // there is no other file
			}
		}
		gone, came = p.single()
	}
	p.closest(gone, came)
}

// closest pairs the most alike first. Among very many, it compares only those at about the same position.
func (p pairing) closest(gone, came []int) {
	const mostCompared, leastReach = 20_000, 8
	if len(gone) == 0 || len(came) == 0 {
		return
	}
	type candidate struct {
		share      float64
		gone, came int
	}
	var candidates []candidate
	reach := max(leastReach, mostCompared/len(gone))
	for i, g := range gone {
		middle := i * len(came) / len(gone)
		for _, c := range came[max(0, middle-reach):min(len(came), middle+reach)] {
			if share, is := isRewording(&p.Gone[g], &p.Came[c]); is {
				candidates = append(candidates, candidate{share, g, c})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.share, a.share) })
	for _, c := range candidates {
		if !p.taken[c.gone] && p.partner[c.came] == nil {
			p.join(c.gone, c.came)
		}
	}
}

// isRewording also gives the share of words that the two have in common.
func isRewording(gone, came *Entry) (share float64, is bool) {
	inFile := gone.Path == came.Path
	inPlace := inFile && gone.after == came.after
	start, end := sharedEnds(gone.Text, came.Text)
	// One that also went elsewhere has to start or end as it did, which spares most comparisons.
	const telling = 4 // bytes
	if gone.Marked && came.Marked || gone.In.Persona != came.In.Persona || !inPlace && max(start, end) < telling {
		return 0, false
	}
	relation, share := overlap.Compare(gone.prepare(), came.prepare())
	switch {
	case !inFile:
		return share, share >= alikeElsewhere
	case share >= alikeInFile || relation > overlap.Similar:
		return share, true
	}
	// "Be brief." and "Be thorough." share no word that counts, but a frame.
	keepsFrame := start+end == min(len(gone.Text), len(came.Text)) || start > 1 && 4*(start+end) >= max(len(gone.Text), len(came.Text))
	return share, inPlace && (share >= alikeInPlace || keepsFrame)
}

// sharedEnds counts the bytes that two texts have in common at their starts and at their ends.
func sharedEnds(a, b string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}

func (e *Entry) prepare() *overlap.Text {
	const telling = 2000 // bytes
	if e.prepared == nil {
		e.prepared = overlap.Prepare(e.Text[:min(len(e.Text), telling)])
	}
	return e.prepared
}
