package search

import (
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// maxTerms bounds the work for a query that is a whole prompt.
const maxTerms = 64

// A query is any text. It has no operators, so none can be misused.
type query struct {
	terms []string
	dates [][]string // each a set of date terms, any of which matches
}

func parseQuery(text string, now time.Time) query {
	q := query{terms: searchTerms(text)}
	date, found := terms.DateIn(text, now)
	if !found {
		return q
	}
	q.dates = [][]string{{terms.Date{Year: date.Year, Month: date.Month}.Term()}}
	if date.Day > 0 {
		q.dates = append(q.dates, []string{date.Term()}, weekFrom(date))
	}
	return q
}

// searchTerms returns the distinct terms of text that are worth looking up.
func searchTerms(text string) []string {
	all := slices.Concat(terms.Of(text), terms.Compounds(text))
	hasStrong := slices.ContainsFunc(all, func(t terms.Term) bool { return !t.Weak })
	var chosen []string
	for _, term := range all {
		if len(chosen) < maxTerms && (!term.Weak || !hasStrong) && !slices.Contains(chosen, term.Text) {
			chosen = append(chosen, term.Text)
		}
	}
	return chosen
}

// weekFrom returns the terms of a day and the week after it, since an event is
// often written down some days later.
func weekFrom(date terms.Date) []string {
	const days = 7
	var week []string
	for i := range days + 1 {
		y, m, d := time.Date(date.Year, date.Month, date.Day+i, 0, 0, 0, 0, time.UTC).Date()
		if date.Year == 0 {
			y = 0
		}
		week = append(week, terms.Date{Year: y, Month: m, Day: d}.Term())
	}
	return week
}

// phraseBoost favours a text in which the query's terms stand side by side in
// the query's order.
func (q query) phraseBoost(text string) float64 {
	const mostBoost = 0.3
	if len(q.terms) < 2 {
		return 1
	}
	paired := map[int]bool{}
	previous := -1
	for _, term := range terms.Of(text) {
		at := slices.Index(q.terms, term.Text)
		if at > 0 && at == previous+1 {
			paired[at] = true
		}
		if at >= 0 || !term.Weak {
			previous = at
		}
	}
	return 1 + mostBoost*float64(len(paired))/float64(len(q.terms)-1)
}
