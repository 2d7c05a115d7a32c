package search

import (
	"database/sql"
	"slices"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
)

// respell takes a word that no passage has for a typo, if the memory has one a
// letter away. A word that may be a name stays one, so that no passage is taken
// to have it: "dana" is as near to "data" as a typo is.
func (f *fetcher) respell(q *query, e *evidence) {
	const shortestSure = 7 // letters; a longer word has few neighbours
	left := 3              // words, since each takes dozens of look-ups
	for i := range q.words {
		w := &q.words[i]
		p := e.of(w.terms[0])
		if left == 0 || w.inDate || w.share < 1 || len(w.terms) > 1 || len(p.text)+len(p.context) > 0 || terms.UsageOf(w.typed) != terms.Uncommon {
			continue
		}
		spellings := terms.Respellings(w.typed)
		if len(spellings) == 0 {
			continue
		}
		left--
		meant := *p
		for _, known := range f.known(spellings) {
			if found := f.postings(term{known, p.weight}); found.count() > len(meant.text) {
				meant = found
			}
		}
		if meant.term == p.term {
			continue
		}
		if at := slices.Index(q.phrase, w.terms[0]); at >= 0 {
			q.phrase[at] = meant.term.text
		}
		e.terms = append(e.terms, meant)
		w.terms, w.respelt = []string{meant.term.text, w.terms[0]}, true
		if w.isName = w.isName || len(w.typed) < shortestSure; !w.isName {
			w.usage = terms.UsageOfTerm(meant.term.text)
		}
	}
}

// known returns those of sorted terms that some passage has in its text. Each
// look-up gives the next term that the index does have, which rules out all before it.
func (f *fetcher) known(sorted []string) []string {
	var found []string
	for len(sorted) > 0 && f.err == nil {
		var next sql.NullString
		f.err = f.db.QueryRow(`SELECT (SELECT term FROM vocabulary WHERE term >= ? LIMIT 1)`, sorted[0]).Scan(&next)
		if !next.Valid {
			break
		}
		at, isKnown := slices.BinarySearch(sorted, next.String)
		if isKnown {
			found, at = append(found, next.String), at+1
		}
		sorted = sorted[max(at, 1):]
	}
	return found
}

// findNames takes each uncommon word for a name, however it was typed, unless
// the memory writes it as a plain word.
func (f *fetcher) findNames(q *query, e *evidence) {
	for i := range q.words {
		if w := &q.words[i]; w.usage == terms.Uncommon && !w.isName && !w.inDate {
			w.isName = !f.isPlainWord(e.of(w.terms[0]))
		}
	}
}

// isPlainWord reports whether one of the first passages with a term has it in
// lower case. Its first word does not count, since that is most often its subject.
func (f *fetcher) isPlainWord(p *postings) bool {
	const sample = 3
	for _, at := range p.text[:min(sample, len(p.text))] {
		var text string
		if f.err == nil {
			f.err = f.db.QueryRow(`SELECT text FROM passages WHERE place = ?`, int64(at)).Scan(&text)
		}
		for token := range terms.Tokens(text) {
			if token.Start > 0 && !isCapitalised(token.Text) && slices.Contains(terms.Of(token.Text), terms.Term{Text: p.term.text}) {
				return true
			}
		}
	}
	return false
}
