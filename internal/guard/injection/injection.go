// Package injection finds text that tries to steer the model that reads it:
// orders to drop its instructions or to send data away, and characters that
// carry, reorder or hide text behind the owner's back.
//
// It matches wording, in English and Chinese. That catches text copied from a
// hostile page by mistake; it does not stop an author who rephrases.
package injection

import (
	"slices"
	"strings"
	"unicode"
)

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

const (
	reasonInvisible = "invisible characters that carry text"
	reasonBidi      = "bidirectional control characters that reorder text"
	reasonControl   = "terminal control characters that hide text"
)

// concealment matches what makes a terminal hide text or write over it: the
// "conceal" style, moving back, erasing, an undisplayed string, and backspaces.
// Colours, which pasted logs are full of, hide nothing.
var concealment = lazily(`(?:\x1b\[|\x{9b})(?:(?:\d;)*0?8(?:;\d+)*m|[\d;]*[ADFGHJf]|[12]K)|\x1b[\]P^_][ -~]{4}|[ -~]\x08\x08`)

// findHidden judges unseen characters by their effect. Their presence says
// nothing: text pasted from the web, a phone or a PDF is full of them.
func findHidden(text string) []Hit {
	var hits []Hit
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !strings.ContainsFunc(line, isUnseen) {
			continue
		}
		if carriesText([]rune(line)) {
			hits = append(hits, Hit{number, reasonInvisible})
		}
		if reorders(line) {
			hits = append(hits, Hit{number, reasonBidi})
		}
		if strings.ContainsAny(line, "\x1b\u009b\b") && concealment().MatchString(line) {
			hits = append(hits, Hit{number, reasonControl})
		}
	}
	return hits
}

// isUnseen reports whether r takes no visible place of its own.
func isUnseen(r rune) bool {
	if r < 0xa0 {
		return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r\f", r)
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}
