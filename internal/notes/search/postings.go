package search

import (
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A fetcher reads posting lists. After its first error it returns none.
type fetcher struct {
	db  *sql.DB
	err error
}

// places returns the passages that have the term in the role, ascending.
func (f *fetcher) places(role, term string) []place {
	// A term never holds a quotation mark, so quoting it is enough.
	return f.matching(`"` + role + term + `"`)
}

// longerWords returns the passages in which term only starts a word.
func (f *fetcher) longerWords(term string) []place {
	const shortest = 4
	if len(term) < shortest || strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsLower(r) }) {
		return nil
	}
	return f.matching(`"` + term + `"* NOT "` + term + `"`)
}

// newest returns up to most passages that have all the terms, from the notes
// that changed last, ascending.
func (f *fetcher) newest(most int, terms ...string) []place {
	places := f.list(`SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY rowid DESC LIMIT `+strconv.Itoa(most),
		`"`+strings.Join(terms, `" AND "`)+`"`)
	slices.Sort(places)
	return places
}

func (f *fetcher) matching(expression string) []place {
	return f.list(`SELECT rowid FROM postings WHERE postings MATCH ?`, expression)
}

func (f *fetcher) list(statement, expression string) []place {
	if f.err != nil {
		return nil
	}
	// One row for the whole list: a row costs far more than its digits do.
	var list sql.NullString
	f.err = f.db.QueryRow(`SELECT group_concat(rowid) FROM (`+statement+`)`, expression).Scan(&list)
	if !list.Valid {
		return nil
	}
	places := make([]place, 0, strings.Count(list.String, ",")+1)
	for digits := range strings.SplitSeq(list.String, ",") {
		at, _ := strconv.ParseInt(digits, 10, 64) // SQLite printed it
		places = append(places, place(at))
	}
	return places
}

// onDates returns the passages with a date term that starts with one of prefixes.
func (f *fetcher) onDates(prefixes []string) []place {
	if len(prefixes) == 0 {
		return nil
	}
	return f.matching(`"` + onDate + strings.Join(prefixes, `"* OR "`+onDate) + `"*`)
}

func (f *fetcher) postings(t term) postings {
	const plenty = 1000 // with this many exact matches, looser ones add only time
	p := postings{term: t, text: f.places(inText, t.text), context: f.places(inContext, t.text), onlyInName: f.places(inName, t.text)}
	if len(p.text) > 0 {
		p.repeated, p.label = f.places(repeated, t.text), f.places(inLabel, t.text)
	}
	if len(p.text) < plenty {
		p.prefix = f.longerWords(t.text)
	}
	p.text = union(p.text, p.onlyInName)
	return p
}

// evidenceFor looks q up, and settles what only the memory can tell about its words.
func (ix *Index) evidenceFor(q *query) (evidence, error) {
	f := fetcher{db: ix.db}
	e := ix.noEvidence()
	for _, t := range q.terms {
		e.terms = append(e.terms, f.postings(t))
	}
	e.dated = f.onDates(q.period.meant)
	for _, prefixes := range q.period.around {
		e.around = append(e.around, f.onDates(prefixes))
	}
	f.respell(q, &e)
	f.findNames(q, &e)
	q.stressVerb()
	return e, f.err
}

func (ix *Index) noEvidence() evidence {
	passages := float64(max(1, ix.totals.passages))
	return evidence{passages: passages, meanLength: max(1, float64(ix.totals.length)/passages)}
}
