package overlap

import (
	"slices"
	"strings"
)

// This file guesses whether a text bears on an older one that it does not
// replace. A guess removes nothing, so it needs less evidence than a correction.

// Shares of the shorter text's words that the other has too.
const (
	nearlyAll = 0.8
	most      = 0.6
	some      = 0.25
)

// A pair is two texts, of which the newer does not stand for the older.
type pair struct {
	older, newer *Text
	was, is      statement
	difference
	shared []string
	kept   float64 // the share of the shorter text's words that the other has too
}

// doubt returns a relation below Corrects.
func doubt(older, newer *Text, share float64) Relation {
	p := pair{older: older, newer: newer, was: older.says, is: newer.says, shared: older.Shared(newer)}
	p.kept = float64(len(p.shared)) / float64(max(1, min(len(older.roots), len(newer.roots))))
	p.difference = p.is.differenceFrom(p.was)
	mayClash := older.asks == newer.asks && !p.is.adds && (older.box == noBox || newer.box == noBox)
	switch {
	case p.dropsClause(), p.ticksReworded(), mayClash && (p.is.denies(p.was) || p.isOpposite() || p.tellsChange()):
		return Outdates
	case mayClash && p.givesOtherValue() && has(p.before, roles):
		return Outdates
	case mayClash && p.givesOtherValue():
		return Differs
	case share >= Threshold, p.hasSameLabel(), len(p.shared) > 1 && (p.kept >= most || p.kept > some && len(p.before) > 0):
		return Similar
	case p.kept >= some && (len(p.shared) > 1 || p.is.cued && !has(p.is.words, becomes) || older.hasValue() && newer.hasValue() || slices.ContainsFunc(p.shared, isIdentifier)):
		return Touches
	case len(p.shared) > 0 && len(older.content) > 0 && p.shareAThing():
		return Touches
	}
	return Unrelated
}

// shareAThing reports whether one text mentions the thing that the other is about, or both name the same.
// To open with one person's name is not enough, since much is true of a person at once.
func (p pair) shareAThing() bool {
	a, b := p.older.content, p.newer.content
	if a[0].isHan() {
		return len(a) > 1 && slices.Contains(p.shared, a[0].text+a[1].text) && !among(a[0].text+a[1].text, "用户 主人")
	}
	for _, shared := range p.shared {
		isIt := func(w word) bool { return root(w) == shared }
		i, j := slices.IndexFunc(a, isIt), slices.IndexFunc(b, isIt)
		if i < 0 || j < 0 || among(a[i].text, "user user's owner owner's") || isPredicate(a[i]) {
			continue
		}
		if isName := a[i].capital && b[j].capital; isName && i+j > 0 || !isName && min(i, j) == 0 {
			return true
		}
	}
	return false
}

// dropsClause reports whether the newer text is the older without its end, which may have been left out on purpose.
func (p pair) dropsClause() bool {
	short, long := p.newer.content, p.older.content
	return opens(short, long) && startsClause(long, len(short))
}

// ticksReworded is true for one task whose box and wording both changed.
func (p pair) ticksReworded() bool {
	boxChanged := p.older.box != noBox && p.newer.box != noBox && p.older.box != p.newer.box
	return boxChanged && p.kept >= nearlyAll && width(p.before) >= 2 && !isShort(p.new)
}

func (p pair) isOpposite() bool {
	return len(p.before) > 0 && p.areOpposites() && p.is.negated == p.was.negated
}

func (p pair) hasSameLabel() bool {
	return has(p.before, fieldVerb) && !has(p.before[:1], manyValued) && !has(p.before[:1], tellsEvent)
}

// tellsChange reports whether the newer text says that the older one's subject has moved on.
func (p pair) tellsChange() bool {
	if p.was.past || len(p.old) == 0 || len(p.new) == 0 {
		return false
	}
	if p.is.changesMatterOf(p.was) {
		return true
	}
	verb := indexOf(p.is.words, becomes)
	if verb < 0 || verb > len(p.before) || addsToList(p.was.words) {
		return false
	}
	value := p.is.words[len(p.is.words)-1]
	switch {
	case len(p.is.given) > 0:
		return containsRun(p.was.words[verb:], p.is.given) && (verb > 0 || len(p.shared) > 1)
	case value.class != plain: // "the club meets on Monday", "the club moved to Friday"
		return verb > 0 && slices.ContainsFunc(p.old, func(w word) bool { return w.class == value.class })
	}
	// "The deploy branch changed to main" names an attribute. "Ben switched to decaf" could be about anything.
	return has(p.before, becomes) && width(p.before[:verb]) > 1
}

// givesOtherValue reports whether the two say the same of the same thing, up to a value.
func (p pair) givesOtherValue() bool {
	const rewording = 4 // words in common
	switch {
	case p.was.past || len(p.before) == 0 || len(p.new) == 0 || addsToList(p.before) && !p.hasSameLabel():
		return false
	case p.is.cued && p.kept >= most && len(p.old) > 0 && !p.isInSubject() && !addsToList(p.was.words):
		return true
	case p.is.past || p.is.negated || p.was.negated:
		return false
	case p.hasSameLabel():
		return p.kept >= most && len(p.shared) >= rewording || isShort(p.new) && len(p.after) <= 1 || p.isInValue()
	case !p.isInValue():
		return p.isSwap()
	case p.old[0].class != plain:
		return p.old[0].class == moment || !p.isInSubject()
	}
	// One person is many things, and prefers many: only words of one shape may be rivals.
	describes := among(p.before[len(p.before)-1].text, copulas) && width(p.before) <= 2 && !has(p.before, roles)
	return p.old[0].capital && p.new[0].capital || !describes && (len(p.old) == len(p.new) || p.old[0].isHan() || has(p.before, copulas))
}

// denies reports whether one statement says no to the other, or to a part of it.
func (s statement) denies(old statement) bool {
	const modals = "can may must should will need allowed permitted able to a"
	if s.negated == old.negated {
		return false
	}
	gist := func(words []word) []word {
		return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return among(w.text, modals) || among(w.text, copulas) || w.text == "了" })
	}
	short, long := gist(old.words), gist(s.words)
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < 2 || !sameRoot(short[0], long[0]) {
		return false
	}
	for _, w := range long {
		if len(short) > 0 && sameRoot(w, short[0]) {
			short = short[1:]
		}
	}
	return len(short) == 0
}

// isInSubject is true for "invoice 1041 is paid" against "invoice 1042 is paid".
func (d difference) isInSubject() bool {
	return len(d.after) >= len(d.before) && len(d.old) == len(d.new)
}

// isSwap is true for "tea over coffee" against "coffee over tea".
func (d difference) isSwap() bool {
	reversed := slices.Clone(d.new)
	slices.Reverse(reversed)
	return len(d.old) > 2 && has(d.old, "over than") && sameWords(d.old, reversed)
}

// isIdentifier is true for a word that few texts have by chance: a path, a file, a ticket or a name in code.
func isIdentifier(s string) bool {
	return len(s) > len("e.g.") && strings.ContainsAny(s, "_./#"+digits)
}
