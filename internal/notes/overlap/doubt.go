package overlap

import (
	"slices"
	"strings"
)

// This file guesses whether a text bears on an older one that it does not
// replace. A guess removes nothing, so it needs less evidence than a correction.

const modals = "can may must should will need allowed permitted able to"

// doubt returns a relation below Corrects.
func doubt(older, newer *Text, share float64) Relation {
	old, s := older.says, newer.says
	shared := older.Shared(newer)
	sameSubject := len(old.words) > 0 && len(s.words) > 0 && sameWords(s.subject(), old.subject())
	if len(shared) == 0 && !sameSubject && share < Threshold {
		return Unrelated
	}
	kept := float64(len(shared)) / float64(max(1, min(len(older.roots), len(newer.roots))))
	d := s.differenceFrom(old)
	sameLabel := has(d.before, fieldVerb) && !has(d.before[:1], manyValued) && !has(d.before[:1], tellsEvent)
	areTasks := older.box != noBox && newer.box != noBox
	switch {
	case opens(newer.content, older.content) && startsClause(older.content, len(newer.content)):
		return Outdates // it leaves something out, perhaps on purpose
	case areTasks && older.box != newer.box && kept >= 0.8 && width(d.before) >= 2 && !isShort(d.new):
		return Outdates
	case areTasks || s.adds:
	case s.denies(old), len(d.before) > 0 && d.areOpposites() && s.negated == old.negated:
		return Outdates
	case old.past:
	case sameSubject && s.revises(old, d), len(s.given) > 0 && containsRun(old.words, s.given) && (sameSubject || len(shared) > 1):
		return Outdates
	case sameSubject && s.cued && kept >= 0.6 && len(d.before) > 0 && !d.isInSubject() && !addsToList(d.before):
		return Differs
	case s.past || s.negated || old.negated:
	case d.isInValue() && !addsToList(d.before) && (d.old[0].class != number || !d.isInSubject()), d.isSwap(), sameLabel && (kept >= 0.5 && len(shared) >= 4 || isShort(d.new) && len(d.after) <= 1):
		return Differs
	}
	switch {
	case share >= Threshold, sameLabel, kept >= 0.6 && len(shared) >= 2, sameSubject && kept >= 0.3 && len(shared) >= 2:
		return Similar
	case kept >= 0.25 && (len(shared) >= 2 || s.cued || older.hasValue() && newer.hasValue() || slices.ContainsFunc(shared, isIdentifier)):
		return Touches
	}
	return Unrelated
}

// isInSubject is true for "invoice 1041 is paid" against "invoice 1042 is paid".
func (d difference) isInSubject() bool {
	return len(d.after) >= len(d.before) && len(d.old) == len(d.new)
}

// denies reports whether one statement says no to the other, or to a part of it.
func (s statement) denies(old statement) bool {
	if s.negated == old.negated {
		return false
	}
	gist := func(words []word) []word {
		return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return among(w.text, modals) || among(w.text, copulas) || w.text == "a" })
	}
	a, b := gist(old.words), gist(s.words)
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) > 1 && slices.EqualFunc(a, b[:len(a)], sameRoot) && (len(a) == len(b) || startsClause(b, len(a)) || among(b[len(a)].text, prepositions))
}

// revises reports whether s speaks of the same matter as old, which has one answer at a time.
func (s statement) revises(old statement, d difference) bool {
	verb := func(words []word) bool {
		return len(words) > 0 && (among(words[0].typed, exclusiveVerbs) || among(words[0].text, becomes+" is joined left resigned 在 从"))
	}
	switch {
	case len(d.old) == 0 || len(d.new) == 0:
		return false
	case s.matter() != matter{} && s.matter() == old.matter() && !s.negated && !old.negated:
		// They have to part at the verb or at the place, not in the subject.
		atPlace := has(d.before, "live based work 在") && d.old[0].isName() && d.new[0].isName() && !has(d.before[len(d.before)-1:], "on with")
		return atPlace || verb(d.old) && verb(d.new) && (s.cued || old.cued || s.past || s.matter().name == "home")
	}
	if d.new[0].text == becomes && len(d.new) > 1 { // "the club meets on Monday", "the club moved to Friday"
		return slices.ContainsFunc(d.old, func(w word) bool { return w.class != plain && w.class == d.new[len(d.new)-1].class })
	}
	return s.cued && has(d.before, becomes) && (d.old[0].class != plain) == (d.new[0].class != plain)
}

// isSwap is true for "tea over coffee" against "coffee over tea".
func (d difference) isSwap() bool {
	reversed := slices.Clone(d.new)
	slices.Reverse(reversed)
	return len(d.before) > 0 && len(d.old) > 2 && has(d.old, "over than") && sameWords(d.old, reversed)
}

func containsRun(words, run []word) bool {
	for i := range words {
		if startsWith(words[i:], run) {
			return true
		}
	}
	return false
}

// isIdentifier is true for a word that few texts have by chance: a path, a file, a ticket or a name in code.
func isIdentifier(s string) bool {
	return len(s) > len("e.g.") && strings.ContainsAny(s, "_./#"+digits)
}

// sharedWords intersects two sorted lists.
func sharedWords(a, b []string) (shared []string) {
	for len(a) > 0 && len(b) > 0 {
		switch order := strings.Compare(a[0], b[0]); {
		case order == 0:
			shared, a, b = append(shared, a[0]), a[1:], b[1:]
		case order < 0:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return shared
}
