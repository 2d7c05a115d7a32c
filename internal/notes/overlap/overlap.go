// Package overlap decides whether two texts state the same fact.
//
// Shared words alone never decide it: "allergic to peanuts" and "allergic to
// shellfish" share most of theirs. One text stands for another only when it
// keeps all of its words in order, or differs in nothing but a value.
package overlap

import "slices"

// Threshold is the share of words from which two texts count as alike.
const Threshold = 0.6

// A Relation says what a newer text does to an older one.
type Relation uint8

// The relations, weakest first.
const (
	Unrelated Relation = iota
	Similar            // shares words, but may be another fact
	Revalues           // changes only a number, date or time
	Extends            // says the same and more
	Shortens           // says only the start of it
	Restates           // says the same in other grammar
	Same               // differs at most in case, spacing and punctuation
)

// Compare returns what newer does to older, and the share of words they have
// in common, from 0 to 1.
func Compare(older, newer Text) (Relation, float64) {
	if slices.Equal(older.all, newer.all) {
		return Same, 1
	}
	share := dice(older.sortedContent, newer.sortedContent)
	if share > 0 {
		share = max(share, dice(older.sortedAll, newer.sortedAll))
	}
	switch {
	case len(older.content) == 0 || len(newer.content) == 0:
		return Unrelated, 0
	case restates(older.content, newer.content):
		return Restates, share
	case revalues(older.content, newer.content):
		return Revalues, share
	case extends(older.content, newer.content, share):
		return Extends, share
	case implies(older.content, newer.content, share):
		return Shortens, share
	case share >= Threshold:
		return Similar, share
	}
	return Unrelated, share
}

// dice returns the Sørensen–Dice coefficient of two sorted lists.
func dice(a, b []string) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			shared, i, j = shared+1, i+1, j+1
		case a[i] < b[j]:
			i++
		default:
			j++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}

// restates allows a phrase to move from one end to the other ("on Fridays we
// deploy"), but no swap inside: "tabs over spaces" is not "spaces over tabs".
func restates(a, b []word) bool {
	const longest = 40 // beyond a sentence, only the order as it is
	if len(a) != len(b) {
		return false
	}
	for cut := range min(len(a), longest) {
		rest := len(a) - cut
		if slices.EqualFunc(a[cut:], b[:rest], sameWord) && slices.EqualFunc(a[:cut], b[rest:], sameWord) {
			// With only two words, a move is a swap.
			return cut == 0 || len(a) > 2
		}
	}
	return false
}

// revalues allows one value to change, which may be "Monday at 9am". When two
// change, one is likely a name: "room 12 has code 55", "in May it earned 700".
func revalues(a, b []word) bool {
	if len(a) != len(b) || !slices.ContainsFunc(a, func(w word) bool { return w.class == plain }) {
		return false
	}
	numbers, changed, passed := 0, false, false
	for i := range a {
		switch {
		case sameWord(a[i], b[i]):
			passed = passed || changed && a[i].class == plain && !among(a[i].text, joinsMoments)
			continue
		case passed || a[i].class == plain || b[i].class == plain:
			return false
		case a[i].class == number && b[i].class == number:
			numbers++
		}
		changed = true
	}
	return numbers <= 1
}
