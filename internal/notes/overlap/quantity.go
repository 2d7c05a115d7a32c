package overlap

// This file reads a number by the words beside it, whatever the verb.

const (
	// These say that a value is one of several.
	several = "support supported allow allowed accept accepted offer offered sell sold come available optional option possible open expose exposed block blocked " +
		"forward known lucky valid tested can may buy order take reminder remind alert warn example e.g 支 售 选 放 提"
	// These say that it is the only one.
	extremes = "max maximum min minimum default total"
)

// isOneOfSeveral is true of "the SDK supports version 3" and "Open port: 22".
func (d difference) isOneOfSeveral() bool {
	clause := lastClause(d.before)
	at := indexOf(clause, several)
	if at < 0 || has(clause, extremes+" most") || spell(clause[at:min(at+2, len(clause))]) == "opens at" {
		return false
	}
	// In "the alert threshold is 80", the word only says which threshold.
	return !has(clause[at+1:], "limit threshold timeout interval count")
}

// isTheQuantity is true of a number that counts things, bounds them, or is the port that a service is on.
func (d difference) isTheQuantity(m measure) bool {
	clause := trimEnd(lastClause(d.before), hedges)
	if m.isMoment() || width(clause) < 2 || d.new[0].afterPause || has(clause[:1], "one there some if when "+tellsEvent+" "+manyValued) || has(clause, "with aged") {
		return false
	}
	last, rest := clause[len(clause)-1], firstClause(d.after)
	if len(d.after) > 0 && d.after[0].afterPause {
		rest = nil
	}
	switch {
	case last.text == "port":
		return len(clause) > 2 && clause[len(clause)-2].text == "on" && len(rest) == 0
	case among(last.text, numbered) || last.capital || last.isCode || has(rest, copulas): // the number may be a name
		return false
	case has(clause, extremes):
		return len(rest) <= 1
	}
	return m == measure{} && len(rest) == 1 && rest[0].isCounted() && !has(clause, fieldVerb)
}

// isCounted is true of a plural that is no unit. "5 seats" is all there are, but "5 miles" measures one of many runs.
func (w word) isCounted() bool {
	return w.typed != w.text && !among(w.text, timeUnits+" "+sizeUnits+" "+amounts)
}
