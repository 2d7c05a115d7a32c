package knowledge

import (
	"slices"
	"strings"
	"unicode"
)

const maxSlugBytes = 80

// slug turns a title into a file name's stem: letters and digits of any
// script, joined by hyphens. It is empty for a title that has none.
func slug(title string) string {
	words := strings.FieldsFunc(fold(title), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	stem := strings.Join(words, "-")
	if len(stem) > maxSlugBytes {
		stem = strings.TrimRight(strings.ToValidUTF8(stem[:maxSlugBytes], ""), "-")
	}
	return stem
}

// reserved reports whether stem.md is a device on Windows, or a file that
// agent harnesses load as instructions.
func reserved(stem string) bool {
	if len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && unicode.IsDigit(rune(stem[3])) {
		return true
	}
	return slices.Contains([]string{
		"aux", "con", "nul", "prn",
		"agents", "claude", "gemini", "identity", "insights", "memory", "persona", "readme", "skill", "soul",
	}, stem)
}
