package index

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
)

// A unit scores if it has one of the query's words, or the whole query anywhere,
// even inside a word. So each word is indexed whole, and as the gram that starts
// at each of its letters. The terms only select candidates, which unit.Query then scores.
const (
	gramLetters = 3
	// wholeWord marks a term as a whole word. It is no letter, yet FTS5 keeps it in the token.
	wholeWord = "·"
	// maxGrams is the number of grams past which a lookup costs more than it saves.
	maxGrams = 12
)

// termsOf returns the text that FTS5 indexes for a document.
func termsOf(document unit.Document) string {
	var terms strings.Builder
	for _, word := range distinct(document.Words) {
		terms.WriteString(wholeWord + word + " ")
	}
	for _, word := range distinct(python.Words(document.Text)) {
		for _, gram := range gramsOf(word) {
			terms.WriteString(gram)
			terms.WriteByte(' ')
		}
	}
	return terms.String()
}

// alternativesFor returns FTS5 queries of which every scoring unit matches one,
// the slowest first. It returns none for a query without letters. Words need no escaping.
func alternativesFor(query unit.Query) []string {
	var inside []string
	for _, word := range distinct(python.Words(query.Phrase)) {
		grams := gramsOf(word)
		if len(grams) < gramLetters {
			inside = append(inside, `"`+word+`"*`)
			continue
		}
		for _, gram := range grams[:len(grams)-gramLetters+1] {
			inside = append(inside, `"`+gram+`"`)
		}
	}
	if len(inside) == 0 {
		return nil
	}
	// A prefix is slower to look up than a gram, so prefixes are used only where there is no gram.
	if grams := slices.DeleteFunc(slices.Clone(inside), func(term string) bool { return strings.HasSuffix(term, "*") }); len(grams) > 0 {
		inside = grams
	}
	either := []string{"(" + strings.Join(inside[:min(len(inside), maxGrams)], " AND ") + ")"}
	for _, word := range distinct(query.Words) {
		either = append(either, `"`+wholeWord+word+`"`)
	}
	return either
}

// gramsOf returns one gram for each letter of a word. The last ones are short.
func gramsOf(word string) []string {
	var starts []int
	for start := range word {
		starts = append(starts, start)
	}
	grams := make([]string, len(starts))
	for i, start := range starts {
		grams[i] = word[start:]
		if i+gramLetters < len(starts) {
			grams[i] = word[start:starts[i+gramLetters]]
		}
	}
	return grams
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
