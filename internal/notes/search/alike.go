package search

import (
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/notes"
)

// Alike returns the entries worth a close comparison before text is written:
// those that have most of its rare words, and those that it most nearly contains.
func (ix *Index) Alike(text string) ([]notes.Entry, error) {
	const most = 24 // of each sort
	wanted := searchTerms(text[:cutPoint(text)])
	results, err := withRebuild(ix, func() (results []Result, err error) {
		f := fetcher{db: ix.db}
		having, contained := ix.noEvidence().likeness(f.sample(wanted))
		for _, c := range slices.Concat(best(having, most), best(contained, most)) {
			if r, err := ix.result(c.at); err == nil {
				results = append(results, r)
			} else if !errors.Is(err, sql.ErrNoRows) {
				return nil, err
			}
		}
		return results, f.err
	})
	return ix.corpus.EntriesOf(results), err
}

// sample returns a list for each term, at a cost that does not grow with the
// memory. A common term's list is cut short, but keeps the passages that a new
// text could restate or extend: those with all its words, or with its first few.
func (f *fetcher) sample(terms []string) [][]place {
	const most, opening = 400, 3
	lists := make([][]place, len(terms))
	var words []int // the terms that a correction keeps
	for i, term := range terms {
		lists[i] = f.newest(most, term)
		if len(lists[i]) > 0 && !strings.ContainsAny(term, "0123456789") {
			words = append(words, i)
		}
	}
	for _, n := range slices.Compact([]int{min(len(words), opening), len(words)}) {
		if !slices.ContainsFunc(words[:n], func(i int) bool { return len(lists[i]) >= most }) {
			continue
		}
		var all []string
		for _, i := range words[:n] {
			all = append(all, terms[i])
		}
		havingAll := f.newest(most, all...)
		for _, i := range words[:n] {
			lists[i] = union(lists[i], havingAll)
		}
	}
	return lists
}

// likeness scores each passage in lists twice: by the terms it has, and by the
// share of it that they make up. Each measure breaks the other's ties.
func (e evidence) likeness(lists [][]place) (having, contained []candidate) {
	const tieBreak = 1e-3
	var places []place
	for _, list := range lists {
		places = union(places, list)
	}
	having, contained = make([]candidate, len(places)), make([]candidate, len(places))
	for _, list := range lists {
		rarity := e.rarity(len(list))
		each(places, list, func(i int) {
			share := 1 / float64(max(2, places[i].length()))
			having[i] = candidate{places[i], having[i].score + rarity + tieBreak*share}
			contained[i] = candidate{places[i], contained[i].score + share + tieBreak*rarity}
		})
	}
	return having, contained
}
