package search

import (
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/notes/search/terms"
	"github.com/git-memory/git-memory/internal/when"
)

// maxTerms bounds the work for a query that is a whole prompt.
const maxTerms = 96

// A query is any text. It has no operators, so none can be misused.
type query struct {
	words  []word   // what relevance is the share of
	terms  []term   // what is looked up, and ranks
	phrase []string // the terms whose order counts

	date          string // as typed, or ""
	period        period
	dateIsNow     bool // it has begun and is not over, as "today"
	asksAboutDate bool // and does not just mention it
	smallTalk     bool

	self             string // "I" or "my" as typed, or ""
	asksWho, asksHow bool
}

type term struct {
	text   string
	weight float64
}

func parseQuery(text string, now time.Time) query {
	text = bothEnds(text)
	var q query
	date, found := when.Find(text, now)
	if found {
		q.date, q.period, q.dateIsNow = text[date.Start:date.End], periodOf(date), date.To.After(now) && !date.From.After(now)
	}
	all := slices.Concat(wordsOf(text, 0, date.Start), asDate(wordsOf(text, date.Start, date.End)), wordsOf(text, date.End, len(text)))
	q.asksAboutDate = found && asksAboutDate(text, text[date.End:], all)
	q.smallTalk = q.isSmallTalk(all)
	q.self, q.asksWho, q.asksHow = typedOf(all, "i my 我"), typedOf(all, "who whose 谁") != "", typedOf(all, "how") != ""
	markKind(text, all)
	q.choose(all)
	q.phrase = searchTerms(terms.SplitCamelCase(text))
	return q
}

// bothEnds cuts the middle out of a long text. A prompt says what it wants at
// its start or its end, and has what was pasted in between.
func bothEnds(text string) string {
	const half = 2000 // bytes
	if len(text) <= 2*half {
		return text
	}
	return strings.ToValidUTF8(text[:half]+"\n"+text[len(text)-half:], " ")
}

// choose takes the words worth looking up, from both ends if they are too many.
func (q *query) choose(all []word) {
	if slices.ContainsFunc(all, func(w word) bool { return w.usage != terms.Grammar }) {
		all = slices.DeleteFunc(all, func(w word) bool { return w.usage == terms.Grammar })
	}
	taken := make([]bool, len(all))
	for n := 0; n < len(all) && len(q.terms) < maxTerms; n++ {
		i := n / 2
		if n%2 == 1 {
			i = len(all) - 1 - i
		}
		taken[i] = true
		for _, text := range all[i].terms {
			q.look(text, all[i].rankWeight())
		}
	}
	for i, w := range all {
		if taken[i] && !slices.ContainsFunc(q.words, func(o word) bool { return slices.Equal(o.terms, w.terms) && (o.isName || !w.isName) }) {
			q.words = append(q.words, w)
		}
	}
}

func (q *query) look(text string, weight float64) {
	if i := slices.IndexFunc(q.terms, func(t term) bool { return t.text == text }); i >= 0 {
		q.terms[i].weight = max(q.terms[i].weight, weight)
	} else {
		q.terms = append(q.terms, term{text, weight})
	}
}

// searchTerms returns the distinct terms of text that are worth looking up.
func searchTerms(text string) []string {
	const most = 64
	wholes, _ := terms.Joined(text)
	all := slices.Concat(terms.Of(text), wholes)
	hasStrong := slices.ContainsFunc(all, func(t terms.Term) bool { return !t.Weak })
	var chosen []string
	for _, term := range all {
		if len(chosen) < most && (!term.Weak || !hasStrong) && !slices.Contains(chosen, term.Text) {
			chosen = append(chosen, term.Text)
		}
	}
	return chosen
}

// phraseBoost favours a text in which the query's terms stand side by side in
// the query's order.
func (q query) phraseBoost(text string) float64 {
	const mostBoost = 0.3
	if len(q.phrase) < 2 {
		return 1
	}
	paired := map[int]bool{}
	previous := -1
	for _, term := range terms.Of(terms.SplitCamelCase(text)) {
		at := slices.Index(q.phrase, term.Text)
		if at > 0 && at == previous+1 {
			paired[at] = true
		}
		if at >= 0 || !term.Weak {
			previous = at
		}
	}
	return 1 + mostBoost*float64(len(paired))/float64(len(q.phrase)-1)
}
