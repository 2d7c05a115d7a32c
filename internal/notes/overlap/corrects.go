package overlap

import (
	"slices"
	"strings"
)

// This file looks for evidence that a statement takes the place of another.
// Wording that is on none of its lists is no evidence, so both texts stay.

// Verbs are as typed, so that "cost" and "opened" are not among them.
const (
	// These give their subject one value.
	givesValue = equals + " listens listen costs weighs weigh earns earn lasts last expires expire starts start begins begin ends end opens closes defaults departs specifies pins"
	// These give it one version of a named product.
	givesVersion = equals + " uses use runs run requires targets builds 用"

	participles = "set planned scheduled due limited capped pinned fixed priced"
	hedges      = "about around roughly approximately exactly only 约"
	counters    = "port version 端 口"
	// "Label: 80" is one value if the label has one of these. "Invoice: 80" is one of many.
	attributes = "limit port timeout version size price cost rent salary budget rate age count total quota threshold interval ttl max min " +
		"maximum minimum deadline due expire birthday last next default current retention delay duration length width height capacity " +
		"goal target headcount level lifetime coverage concurrency replica worker retrie frequency 端 限 价 版 超 截 预 租 阈 隔 数"
	// These take one span of time.
	spans = "kept retained cached valid expire"
	// A time of day or a weekday comes round again, so "the pill is at 8:00" may be one of several. These have one.
	scheduled = "standup stand-up meeting 1:1 retro sync call review demo deadline cutoff launch release deploy backup " +
		"breakfast lunch dinner check-in checkout bedtime 会 截"
)

// corrects reports whether s gives the one value of a thing anew, or says in so many words that old has changed.
func (s statement) corrects(old statement) bool {
	if len(s.words) == 0 || len(old.words) == 0 || s.adds || s.past || old.past {
		return false
	}
	if s.negated || old.negated {
		return s.cued && s.negated != old.negated && slices.EqualFunc(old.words, s.words, sameRoot)
	}
	d := s.differenceFrom(old)
	switch {
	case len(d.before) == 0 || len(d.old) == 0 || len(d.new) == 0:
		return false
	case len(s.given) > 0:
		return sameWords(s.given, d.old) || sameWords(s.given, old.words[len(old.words)-min(len(s.given), len(old.words)):]) && len(s.given) >= len(d.old)+len(d.after)
	}
	cued := s.cued && len(firstClause(d.before)) == len(d.before)
	if value, m, ok := d.asValues(); ok {
		return !value.isOneOfSeveral() && (value.hasOneValue(m) || value.isTheQuantity(m)) || cued && (m != measure{}) && value.followsVerb() && !addsToList(value.before)
	}
	return d.flipsState() || d.renamesTheOne() || cued && (d.areOpposites() || d.swapsTheOne())
}

// sameRoot takes "quit smoking" for the end of "smokes".
func sameRoot(a, b word) bool {
	return sameWord(a, b) || !a.capital && !b.capital && strings.HasSuffix(a.text, "ing") != strings.HasSuffix(b.text, "ing") && root(a) == root(b)
}

// differenceFrom takes the verb of a change for the other statement's verb: "standup is at", "the project uses".
func (s statement) differenceFrom(old statement) difference {
	d := differ(old.words, s.words)
	cutVerb := func(words []word) ([]word, bool) {
		if len(words) == 0 || !among(words[0].typed, givesValue) && !among(words[0].typed, givesVersion) && words[0].text != "在" {
			return nil, false
		}
		return trimStart(trimStart(trimStart(words[1:], participles+" "+keptIn), prepositions), "every 每"), true
	}
	was, oldHasVerb := cutVerb(old.words[len(d.before):])
	is, newHasVerb := cutVerb(s.words[len(d.before):])
	if rest := old.words[len(d.before):]; len(rest) > 0 && rest[0].class != plain && old.words[0].isHan() {
		was, oldHasVerb = rest, true // Chinese needs no verb before a number
	}
	if !oldHasVerb || !newHasVerb || old.words[len(d.before)].text != becomes && s.words[len(d.before)].text != becomes {
		return d
	}
	opening := append(slices.Clone(d.before), word{typed: becomes, text: becomes})
	return differ(slices.Concat(opening, was), slices.Concat(opening, is))
}

// asValues widens d to the whole of two values, and reports whether they measure the same.
func (d difference) asValues() (difference, measure, bool) {
	for start := len(d.before) - 1; start > 0 && slices.ContainsFunc(d.old, isMoment); start-- {
		if w := d.before[start]; isMoment(w) {
			d = difference{d.before[:start], slices.Concat(d.before[start:], d.old), slices.Concat(d.before[start:], d.new), d.after}
		} else if !among(w.text, joinsMoments) {
			break
		}
	}
	last := d.before[len(d.before)-1]
	was, oldIsValue := measureOf(last, d.old)
	is, newIsValue := measureOf(last, d.new)
	if is.unit == "" && len(d.after) > 0 && among(d.after[0].text, timeUnits) && was == is {
		was.unit, is.unit = "s", "s"
	}
	is.recurs, was.recurs = is.recurs && was.recurs, is.recurs && was.recurs
	return d, is, oldIsValue && newIsValue && was == is
}

func isMoment(w word) bool { return w.class == moment }

// hasOneValue reports whether the words before a value lead straight to it from a verb that allows one.
func (d difference) hasOneValue(m measure) bool {
	clause := trimEnd(lastClause(d.before), hedges)
	if m.isMoment() {
		clause = trimEnd(clause, "周 星 期 上 下 午 早 晚")
	}
	ends := len(d.after) == 0 || d.after[0].afterPause || among(d.after[0].text, prepositions) || among(d.after[0].text, timeUnits)
	if len(clause) < 2 || d.new[0].afterPause || has(clause[:1], "one there some each every if when") || m.isMoment() && !ends && d.after[0].isHan() {
		return false
	}
	last, verbs := clause[len(clause)-1], givesValue
	switch {
	case last.text == "every" && m.recurs:
		return has(clause, scheduled) && clause[len(clause)-2].typed == "is"
	case among(last.text, "for within after") && m.unit == "s": // a span of time
		return has(clause, spans) && (len(d.after) == 0 || len(d.after) == 1 && among(d.after[0].text, timeUnits))
	case among(last.text, "most least every") || strings.HasSuffix(spell(clause), " up to"):
		return !m.isMoment()
	case among(last.typed, "has have runs uses") || last.text == "with" && clause[len(clause)-2].typed == "runs": // a count: "4 workers"
		return m == measure{} && len(firstClause(d.after)) == 1 && d.after[0].isCounted()
	case last.text == "在":
		return m.isMoment() && len(d.after) == 0 && (!m.recurs || has(clause, scheduled))
	case among(last.text, counters):
		clause, verbs = trimEnd(trimEnd(clause, counters), prepositions), givesValue+" runs"
	case last.capital && !among(last.typed, givesValue) && !among(last.text, numbered) && !m.isMoment():
		if clause, verbs = clause[:len(clause)-1], givesVersion; has(clause[len(clause)-1:], "on with") && !has(clause, "run") {
			clause = clause[:len(clause)-1] // a tool runs on many versions, but is on one
		}
		clause = trimEnd(trimEnd(clause, "in"), "built written based")
	default:
		clause = trimEnd(trimEnd(clause, prepositions), participles)
	}
	if len(clause) < 2 {
		return false
	}
	switch subject, verb := clause[:len(clause)-1], clause[len(clause)-1]; {
	case verb.text == fieldVerb:
		return has(subject, attributes) || strings.Contains(spell(subject), "_") || last.capital
	case !among(verb.typed, verbs):
		return false
	case verb.text == becomes:
		return true
	case m.recurs && verb.typed == "is":
		return has(subject, scheduled)
	case m.recurs: // a shop opens at one time, but on many days
		return !m.day
	default: // "the invoice is 1041" names one of many
		return m != measure{} || !has(subject[len(subject)-1:], numbered) && !has(subject, "票 单")
	}
}

// followsVerb is false if the value may be part of the subject, as in "now the 9:00 train is late".
func (d difference) followsVerb() bool {
	return len(d.before) > 1 && (len(d.after) == 0 || !has(d.after, copulas) && among(d.before[len(d.before)-1].text, prepositions))
}
