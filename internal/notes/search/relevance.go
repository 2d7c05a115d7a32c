package search

import (
	"cmp"
	"math"
	"slices"
)

// Relevance is the share of the query that a passage has, rare words counting
// more. A word that the whole memory lacks counts as the rarest.
const (
	vagueWeight   = 0.25 // of a word such as "need" or "please"
	nameWeight    = 0.5  // of a name that the passage has: it says whom the query asks about, not what
	missingWeight = 1.2  // of a word that the passage lacks, so that one word of two is less than half
	nearCredit    = 0.3  // for a word in a passage nearby, or a day close to the date
	shortQuery    = 4    // rare words. No passage has all of a whole prompt, so further ones count less
)

// A match is how much of a query one passage has.
type match struct {
	had, asked float64
	lacks      string // the first name or date that it does not have
}

func (m *match) add(weight, credit float64) {
	m.had += weight * credit
	m.asked += weight * (credit + (1-credit)*missingWeight)
}

// relevance returns a passage's relevance, and the first name or date in the query that it lacks.
func (e evidence) relevance(q query, at place) (relevance float64, lacks string) {
	var m match
	if !q.smallTalk {
		e.matchWords(&m, q, at)
		e.matchDate(&m, q, at)
	}
	if m.had == 0 {
		return 0, m.lacks
	}
	if short := shortQuery * e.steadyRarity(1); m.asked > short {
		m.asked = math.Sqrt(m.asked * short)
	}
	return min(1, m.had/m.asked), m.lacks
}

func (e evidence) matchWords(m *match, q query, at place) {
	var own float64 // telling words in the passage itself
	for _, w := range q.words {
		if w.tells() && e.has(w, at) {
			own += w.share
		}
	}
	hasRest := !slices.ContainsFunc(q.words, func(w word) bool { return !w.isKind && !w.inDate && !e.has(w, at) })
	for _, w := range q.words {
		switch weight := e.weight(w); {
		case w.inDate:
		case e.has(w, at) && w.isName:
			m.add(weight*nameWeight, 1)
		case e.has(w, at):
			m.add(weight, 1)
		case w.isKind && hasRest && own > 0:
			m.add(weight*vagueWeight, 0)
		case own >= 2 && e.hasNearby(w, at): // with one word in common, it may be just the next line of a list
			m.add(weight, nearCredit)
		default:
			m.add(weight, 0)
		}
		if w.isName && !e.hasName(w, at) {
			m.lacks = cmp.Or(m.lacks, w.typed)
		}
	}
}

// matchDate counts the date as one word. A passage has it if it is of that day, or spells it out.
func (e evidence) matchDate(m *match, q query, at place) {
	if q.date == "" {
		return
	}
	weight, credit := e.steadyRarity(1), 0.0
	if contains(e.dated, at) || !slices.ContainsFunc(q.words, func(w word) bool { return w.inDate && !e.has(w, at) }) {
		credit = 1
	} else if len(e.around) > 0 && contains(e.around[0], at) {
		credit = nearCredit
	}
	// In "book a flight today", the date is the task's and not a note's.
	if q.dateIsNow && slices.ContainsFunc(q.words, word.isSubject) {
		weight *= vagueWeight
	} else if credit < 1 {
		m.lacks = cmp.Or(m.lacks, q.date)
	}
	if !q.asksAboutDate && !slices.ContainsFunc(q.words, func(w word) bool { return w.isSubject() && e.has(w, at) }) {
		credit *= nearCredit // the day is all that they share
	}
	m.add(weight, credit)
}

// steadyRarity is rarity, but not skewed in a memory of a few lines.
func (e evidence) steadyRarity(matches int) float64 {
	const fewest = 100 // passages
	e.passages = max(e.passages, fewest)
	return e.rarity(matches)
}

func (e evidence) weight(w word) float64 {
	matches := 1
	for _, text := range w.terms {
		matches = max(matches, e.of(text).count())
	}
	weight := w.share * e.steadyRarity(matches)
	if !w.tells() {
		weight *= vagueWeight
	}
	return weight
}

func (e evidence) anyTerm(w word, test func(*postings) bool) bool {
	return slices.ContainsFunc(w.terms, func(text string) bool { return test(e.of(text)) })
}

func (e evidence) has(w word, at place) bool {
	return e.anyTerm(w, func(p *postings) bool {
		return contains(p.text, at) || contains(p.context, at) || contains(p.prefix, at)
	})
}

func (e evidence) hasNearby(w word, at place) bool {
	return e.anyTerm(w, func(p *postings) bool {
		i, _ := slices.BinarySearch(p.text, at)
		return i < len(p.text) && at.distanceTo(p.text[i]) <= reach || i > 0 && p.text[i-1].distanceTo(at) <= reach
	})
}

// hasName is stricter than has: Mira is not in Miranda, nor Java in JavaScript.
// A part of a camelCase name counts only together with another.
func (e evidence) hasName(w word, at place) bool {
	parts := 0
	for i := range e.terms {
		if contains(e.terms[i].onlyInName, at) {
			parts++
		}
	}
	return !w.respelt && e.anyTerm(w, func(p *postings) bool {
		return contains(p.text, at) && (parts > 1 || !contains(p.onlyInName, at)) || contains(p.context, at)
	})
}

func contains(places []place, at place) bool {
	_, found := slices.BinarySearch(places, at)
	return found
}
