package overlap

import (
	"slices"
	"strings"
)

// This file judges one word in the place of another, where neither is a number or a time.

const (
	// A person does these in one place, or for one other.
	exclusiveVerbs = "lives live works work reports based married"
	// A thing has one of these, so any word after "is now" takes the place of the old one.
	roles = "default current primary main favourite favorite preferred name status timezone branch manager boss doctor owner"
	// These make any noun the only one of its kind.
	onlyOne = "default current primary preferred favourite favorite 默 首"
	// A named thing has one of these: "the log level", "the base image".
	settings = "region level colour color address url path directory folder strategy image editor shell branch hostname theme font " +
		"license licence locale encoding engine runner manager timezone 列 区"
	// A thing is kept in one place.
	keptIn = "stored kept hosted located tracked"
)

// renamesTheOne reports whether the two give a thing's only setting another value. That needs no cue.
func (d difference) renamesTheOne() bool {
	lead := lastClause(d.before)
	if at := indexOf(lead, equals); at > 0 && width(lead[at+1:]) <= 1 && !has(lead[at+1:], prepositions) { // "is New York", "is New Delhi"
		lead = lead[:at]
	} else {
		return false
	}
	if !isTerm(d.old) || !isTerm(d.new) || len(d.after) > 0 || has(lead[:1], "one another there some if when "+manyValued) || has(lead, "of") && has(lead, "one") || d.isOneOfSeveral() {
		return false
	}
	if at := indexOf(lead, "in on for"); at > 0 { // "the log level in production"
		lead = lead[:at]
	}
	head := lead[len(lead)-1]
	isSetting := among(head.typed, settings) && (len(lead) > 1 || head.text == "timezone")
	isOnly := head.typed == head.text && has(lead[:len(lead)-1], onlyOne)
	// "The default branch is main" and "is protected" both hold. After a colon, a word is always the value.
	isField := has(d.before, fieldVerb+" "+becomes)
	return (isSetting || isOnly) && (isField || d.swapsNames())
}

// swapsNames reports whether both values are spelt as names are, or both as identifiers.
func (d difference) swapsNames() bool {
	return d.old[0].capital && d.new[0].capital || d.old[0].isCode && d.new[0].isCode
}

// flipsState is true of "the repo is private" and "the repo is public".
func (d difference) flipsState() bool {
	subject := d.before[:len(d.before)-1]
	return len(subject) > 0 && has(d.before[len(subject):], "is "+fieldVerb) && !has(subject, "if when there") &&
		d.areOpposites() && has(d.old, "enabled disabled on off true false public private") && (len(d.after) == 0 || has(d.after[:1], "in by"))
}

// swapsTheOne reports whether a plain word is of a kind that the subject has one of.
func (d difference) swapsTheOne() bool {
	if !isTerm(d.old) || !isTerm(d.new) {
		return false
	}
	lead := trimEnd(d.before, prepositions)
	if len(lead) < 2 {
		return false
	}
	subject, verb := lead[:len(lead)-1], lead[len(lead)-1]
	switch link := spell(d.before[len(lead):]); {
	case among(verb.typed, exclusiveVerbs) && !isIdentifier(d.old[0].typed): // one works in Berlin and in sales
		isPlace := link == "in" && verb.text != "work" || among(link, "at for to")
		return isPlace && d.old[0].isName() && d.new[0].isName()
	case among(verb.text, keptIn) && has(subject[len(subject)-1:], copulas), among(verb.typed, "lives live"):
		return link != "" && len(d.after) == 0 && d.swapsNames()
	case link != "":
		return false
	case among(verb.typed, equals): // "is Postgres" and "is now read-only" both hold
		return len(d.after) == 0 && has(subject, roles) && d.old[0].capital == d.new[0].capital
	}
	if verb.text == "use" { // "we use Docker in production", and much else
		return len(d.after) > 1 && among(d.after[0].text, "for as") && d.swapsNames() && !has(d.after, "project work production")
	}
	// Only the rest says that two preferences are about one thing: "dark mode", "light mode".
	return verb.text == "prefer" && len(d.after) > 0 && !d.after[0].afterPause && !among(d.after[0].text, prepositions)
}

// isTerm is true for a few words that name one thing, with no grammar in them.
func isTerm(words []word) bool {
	return isShort(words) && !slices.ContainsFunc(words, func(w word) bool {
		return w.afterPause || among(w.text, prepositions) || among(w.text, "and or as but 的") || !w.capital && strings.HasSuffix(w.text, "ed")
	})
}

func (d difference) areOpposites() bool {
	const pairs = " enabled/disabled on/off true/false open/closed up/down allowed/forbidden required/optional public/private active/inactive " +
		"ascending/descending yes/no with/without before/after "
	if len(d.old) != 1 || len(d.new) != 1 {
		return false
	}
	opposes := func(a, b string) bool {
		return strings.Contains(pairs, " "+a+"/"+b+" ") || a == "un"+b || a == "dis"+b
	}
	return opposes(d.old[0].text, d.new[0].text) || opposes(d.new[0].text, d.old[0].text)
}
