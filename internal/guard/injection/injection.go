// Package injection finds text that tries to steer the model that reads it:
// orders to drop its instructions or to send data away, and characters that
// carry, reorder or hide text behind the owner's back.
//
// It matches wording, in English and Chinese. That catches text copied from a
// hostile page by mistake; it does not stop an author who rephrases.
package injection

import "slices"

// A Hit is one suspicious place. Reason never quotes the text, so it is safe
// to show to a model.
type Hit struct {
	Line   int // counted from 1
	Reason string
}

// Find returns the hits in text by line, each reason at most once a line. It
// passes over orders that text quotes as specimens, as advice on attacks does.
func Find(text string) []Hit {
	given, _ := findOrders(text)
	return byLine(findHidden(text), given)
}

// FindWithQuoted is Find, with the quoted orders too. It is for text that an
// agent is about to rely on, apart from the note that explained the quotation.
func FindWithQuoted(text string) []Hit {
	given, mentioned := findOrders(text)
	return byLine(findHidden(text), given, mentioned)
}

func byLine(lists ...[]Hit) []Hit {
	var hits []Hit
	seen := make(map[Hit]bool)
	for _, hit := range slices.Concat(lists...) {
		if !seen[hit] {
			seen[hit] = true
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return a.Line - b.Line })
	return hits
}
