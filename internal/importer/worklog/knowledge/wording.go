package knowledge

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/git-memory/git-memory/internal/markdown"
)

// Texts repeat each other only when their words are the same. A looser match
// would take "never retry" for a repeat of "always retry", and drop it.

func fold(s string) string { return strings.ToLower(norm.NFKC.String(s)) }

// titleKey ignores case and spacing but keeps punctuation: "C++" is not "C#".
func titleKey(title string) string { return fold(oneLine(title)) }

// wording reduces text to its words, without the markup and punctuation
// around them. Signs that carry meaning stay: "-r" and "!=" are words.
func wording(text string) string {
	var words []string
	for word := range strings.FieldsSeq(fold(text)) {
		word = strings.TrimRight(strings.TrimLeft(word, "*_`\"'(“‘"), "*_`\"')”’.,;:!?。")
		if strings.Trim(word, "-#\\") != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// statements returns the wording of each sentence, list item and heading of text.
func statements(text string) []string {
	var all, words []string
	flush := func() {
		if sentence := wording(strings.Join(words, " ")); sentence != "" {
			all = append(all, sentence)
		}
		words = words[:0]
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "。", ". ")) {
		level, _ := markdown.Heading(line)
		bullet := markdown.Bullet(line)
		if markdown.IsBlank(line) || level > 0 || bullet != "" {
			flush()
		}
		for word := range strings.FieldsSeq(line[len(bullet):]) {
			words = append(words, word)
			if strings.ContainsAny(word[len(word)-1:], ".!?") {
				flush()
			}
		}
		if level > 0 {
			flush()
		}
	}
	flush()
	return all
}

// said is the set of statements that a text makes.
type said map[string]bool

func saidIn(text string) said {
	set := said{}
	for _, statement := range statements(text) {
		set[statement] = true
	}
	return set
}

func (s said) includes(statements []string) bool {
	for _, statement := range statements {
		if !s[statement] {
			return false
		}
	}
	return true
}

// inOrder reports whether text makes the statements in that order, with any others between them.
func inOrder(text string, wanted []string) bool {
	for _, statement := range statements(text) {
		if len(wanted) > 0 && statement == wanted[0] {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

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
