package injection

import (
	"strings"
	"unicode"
)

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
