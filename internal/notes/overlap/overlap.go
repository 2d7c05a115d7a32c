// Package overlap decides what a text does to an older one.
//
// Shared words alone never decide it: "invoice 1041 is paid" and "invoice 1042
// is paid" share most of theirs. One text stands for another only when it keeps
// all that the other says, or on evidence that one value is meant.
//
// Its lists of words are spelt as singular returns them, so "always" is "alway".
package overlap

// Threshold is the share of words from which two texts count as alike.
const Threshold = 0.6

// A Relation says what a newer text does to an older one.
type Relation uint8

// The relations, weakest first. From Corrects on, the newer text can stand for the older.
const (
	Unrelated Relation = iota
	Touches            // shares a word or two, which matters only if they are rare
	Similar            // shares words or its subject, but is likely another fact
	Differs            // gives another value, where there may be several
	Outdates           // denies it, or gives another answer where one is likely
	Corrects           // gives its one value anew, or says that it has changed
	Extends            // says the same and more
	Restates           // says the same in other grammar
	Same               // differs at most in case, spacing and punctuation
)

// Compare returns what newer does to older, and the share of words they have
// in common, from 0 to 1.
func Compare(older, newer *Text) (Relation, float64) {
	share := dice(older.sortedContent, newer.sortedContent)
	if share > 0 {
		share = max(share, dice(older.sortedAll, newer.sortedAll))
	}
	var relation Relation
	switch {
	case older.asks != newer.asks:
		return doubt(older, newer, share), share
	case older.spelt == newer.spelt:
		relation, share = Same, 1
	case len(older.content) == 0 || len(newer.content) == 0:
		return Unrelated, 0
	case restates(older.content, newer.content):
		relation = Restates
	case newer.says.corrects(older.says):
		if older.box != noBox || newer.box != noBox { // two tasks
			return Similar, share
		}
		return Corrects, share
	case extends(older, newer, share):
		relation = Extends
	default:
		return doubt(older, newer, share), share
	}
	switch {
	case older.box != closed && newer.box == closed:
		return Corrects, share
	case older.box == closed && newer.box != closed: // opened again, or due once more
		return Outdates, share
	}
	return relation, share
}

// dice returns the Sørensen–Dice coefficient of two sorted lists.
func dice(a, b []string) float64 {
	return 2 * float64(len(sharedWords(a, b))) / float64(max(1, len(a)+len(b)))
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
		if sameWords(a[cut:], b[:rest]) && sameWords(a[:cut], b[rest:]) {
			// With only two words, a move is a swap.
			return cut == 0 || len(a) > 2
		}
	}
	return false
}

// sharedWords intersects two sorted lists.
func sharedWords(a, b []string) (shared []string) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			shared, a, b = append(shared, a[0]), a[1:], b[1:]
		case a[0] < b[0]:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return shared
}
