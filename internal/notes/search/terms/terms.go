// Package terms turns text into the terms that search matches on: folded,
// stemmed words, and character pairs for scripts that do not space their words.
package terms

import (
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A Term is a word as the index holds it.
type Term struct {
	Text string
	// Weak terms are indexed, but searched only when a query has no others:
	// stop words, and the single characters inside a run of Chinese.
	Weak bool
}

// Of returns the terms of text, in order. A zero-width space may stand inside a
// word or between two, so the terms that it would part follow the joined ones.
func Of(text string) []Term {
	const zeroWidthSpace = "\u200b"
	found := ofWords(Words(text))
	if !strings.Contains(text, zeroWidthSpace) {
		return found
	}
	seen := make(map[string]bool, len(found))
	for _, term := range found {
		seen[term.Text] = true
	}
	for _, term := range ofWords(Words(strings.ReplaceAll(text, zeroWidthSpace, " "))) {
		if !seen[term.Text] {
			found = append(found, term)
		}
	}
	return found
}

func ofWords(words []string) []Term {
	var found []Term
	for _, word := range words {
		runes := []rune(word)
		if !isUnspaced(runes[0]) {
			found = append(found, Term{stem(word), isStopWord(word)})
			continue
		}
		for i := range runes {
			found = append(found, Term{string(runes[i]), len(runes) > 1})
			if i+1 < len(runes) {
				found = append(found, Term{Text: string(runes[i : i+2])})
			}
		}
	}
	return found
}

// Words returns the folded words of text. An emoji is a word, and so is a whole
// run of an unspaced script.
func Words(text string) []string {
	text = fold(text)
	var words []string
	start, previous := 0, gap
	for i, r := range text + " " {
		current := classOf(r)
		if current != previous || current == symbol {
			if previous != gap {
				words = append(words, text[start:i])
			}
			start = i
		}
		previous = current
	}
	return words
}

type class uint8

const (
	gap class = iota
	letter
	unspaced
	symbol
)

func classOf(r rune) class {
	switch {
	case isUnspaced(r):
		return unspaced
	case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		return letter
	case unicode.Is(unicode.So, r) && r != unicode.ReplacementChar:
		return symbol
	}
	return gap
}

// isUnspaced includes Korean, which joins particles to its words.
func isUnspaced(r rune) bool {
	const firstThai = 0x0e00
	return r >= firstThai && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// fold removes case, accents and width.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(strings.Map(unaccent, norm.NFKD.String(cases.Fold().String(norm.NFKC.String(text)))))
}

func unaccent(r rune) rune {
	const firstAccent, lastAccent = 0x0300, 0x036f
	if r >= firstAccent && r <= lastAccent || unicode.In(r, unicode.Variation_Selector, unicode.Cf) {
		return -1
	}
	switch r { // letters whose stroke Unicode does not count as an accent
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ı':
		return 'i'
	}
	return r
}

func stem(word string) string {
	const longest = 64 // anything longer is data, and its start is enough to find it
	if len(word) > longest {
		return strings.ToValidUTF8(word[:longest], "")
	}
	if base, ok := irregular()[word]; ok {
		word = base
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
