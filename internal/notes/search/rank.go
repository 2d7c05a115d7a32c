package search

import (
	"cmp"
	"math"
	"slices"
)

// Ranking is BM25F. A term counts in full in the passage itself, and in part
// in its headings and in the passages around it; the sum saturates as one
// term frequency.
const (
	saturation   = 1.0 // BM25's k1
	lengthWeight = 0.3 // BM25's b, low because passages are cut to a like size

	contextWeight   = 0.6
	prefixWeight    = 0.4
	noteWeight      = 0.2  // of a term anywhere in the same note
	neighbourWeight = 0.3  // of a term in the passage before or after
	questionWeight  = 0.7  // of a term in a question, for the passage that answers it
	fading          = 0.75 // with each passage in between
	reach           = 5    // passages

	dateWeight = 1.2
	labelBoost = 1.5 // when the query names the passage's label
)

// postings are the places that have one term, by role, each list ascending.
type postings struct {
	term
	text, repeated, label, context []place
	onlyInName                     []place // those of text that have it only inside a camelCase name
	prefix                         []place // have a word that starts with the term, as "postgresql" does with "postgres"
}

func (p *postings) count() int { return max(len(p.text), len(p.context), len(p.prefix)) }

// evidence is all that the index knows about a query.
type evidence struct {
	terms      []postings
	dated      []place   // on the query's date
	around     [][]place // in each of the ranges around it
	passages   float64
	meanLength float64
}

func (e evidence) of(text string) *postings {
	for i := range e.terms {
		if e.terms[i].term.text == text {
			return &e.terms[i]
		}
	}
	return &postings{}
}

// A candidate is a passage that has a term of the query, or whose context has.
type candidate struct {
	at    place
	score float64
}

func (e evidence) rarity(matches int) float64 {
	n := min(float64(matches), e.passages)
	return math.Log(1 + (e.passages-n+0.5)/(n+0.5))
}

// rank returns every candidate, scored, in the order of their places.
func (e evidence) rank() []candidate {
	var places []place
	matches := make([][]place, len(e.terms))
	for i, term := range e.terms {
		matches[i] = union(union(term.text, term.prefix), term.context)
		places = union(places, matches[i])
	}
	places = union(places, e.dated)
	if len(e.dated) == 0 && len(e.around) > 0 {
		places = union(places, e.around[0])
	}
	candidates := make([]candidate, len(places))
	for i, at := range places {
		candidates[i].at = at
	}

	frequency := make([]float64, len(places))
	labelled := make([]bool, len(places))
	for i, term := range e.terms {
		clear(frequency)
		e.spread(term, places, frequency)
		rarity := e.rarity(len(matches[i]))
		if len(term.text) > 0 { // a common heading must not make the word count less in a text
			rarity = (rarity + e.rarity(len(term.text))) / 2
		}
		for j, f := range frequency {
			candidates[j].score += term.weight * rarity * f * (saturation + 1) / (f + saturation)
		}
		each(places, term.label, func(j int) { labelled[j] = true })
	}
	for _, dated := range append([][]place{e.dated}, e.around...) {
		rarity := e.rarity(len(dated))
		each(places, dated, func(j int) { candidates[j].score += dateWeight * rarity })
	}
	for j := range candidates {
		if labelled[j] {
			candidates[j].score *= labelBoost
		}
	}
	return candidates
}

// spread adds to frequency what each of places has or borrows of one term.
func (e evidence) spread(term postings, places []place, frequency []float64) {
	lend := func(i int) {
		at := places[i]
		own := 1 / (1 - lengthWeight + lengthWeight*float64(at.length())/e.meanLength)
		frequency[i] += own
		for j := i + 1; j < len(places) && at.distanceTo(places[j]) <= reach; j++ {
			if distance := at.distanceTo(places[j]); distance == 1 && at.asks() {
				frequency[j] += own * questionWeight
			} else {
				frequency[j] += own * neighbourWeight * fade(distance)
			}
		}
		for j := i - 1; j >= 0 && places[j].distanceTo(at) <= reach; j-- {
			frequency[j] += own * neighbourWeight * fade(places[j].distanceTo(at))
		}
	}
	each(places, term.text, lend)
	each(places, term.repeated, lend)
	each(places, term.prefix, func(i int) { frequency[i] += prefixWeight })
	each(places, term.context, func(i int) { frequency[i] += contextWeight })

	holders := term.text
	for i, at := range places {
		for len(holders) > 0 && holders[0].note() < at.note() {
			holders = holders[1:]
		}
		if len(holders) > 0 && holders[0].note() == at.note() {
			frequency[i] += noteWeight
		}
	}
}

func fade(distance int64) float64 {
	weight := 1.0
	for range distance - 1 {
		weight *= fading
	}
	return weight
}

// best returns the n highest candidates, best first.
func best(candidates []candidate, n int) []candidate {
	byScore := func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.at, b.at)) }
	if len(candidates) <= n {
		return slices.SortedFunc(slices.Values(candidates), byScore)
	}
	top := slices.SortedFunc(slices.Values(candidates[:n]), byScore)
	for _, c := range candidates[n:] {
		if c.score > top[n-1].score {
			i, _ := slices.BinarySearchFunc(top, c, byScore)
			top = slices.Insert(top[:n-1], i, c)
		}
	}
	return top
}

// union merges two ascending lists.
func union(a, b []place) []place {
	if len(a) == 0 {
		return b
	} else if len(b) == 0 {
		return a
	}
	merged := make([]place, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		next := min(a[0], b[0])
		merged = append(merged, next)
		if a[0] == next {
			a = a[1:]
		}
		if b[0] == next {
			b = b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// each visits the index in places of every member of some. Both ascend.
func each(places, some []place, visit func(i int)) {
	i := 0
	for _, at := range some {
		for i < len(places) && places[i] < at {
			i++
		}
		if i < len(places) && places[i] == at {
			visit(i)
		}
	}
}
