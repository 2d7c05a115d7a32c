package lines

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// A Join combines the different lines that two sides added at the same place,
// or returns nil if it cannot.
type Join func(a, b []string) []string

// Refuse is the Join for text in which a guessed order could change the meaning.
func Refuse(_, _ []string) []string { return nil }

// Blocks keeps each side's lines together, and shares none between them unless
// one side's lines begin or end with all of the other's.
func Blocks(a, b []string) []string {
	if longer, ok := extension(a, b); ok {
		return longer
	}
	if slices.Equal(withoutBlanks(a), withoutBlanks(b)) {
		return a
	}
	return diff.InOrder(a, b)
}

func withoutBlanks(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), markdown.IsBlank)
}

// Records keeps a line that both sides added once. Where a record spans lines,
// the additions are kept as Blocks.
func Records(a, b []string) []string {
	if slices.ContainsFunc(a, SpansLines) || slices.ContainsFunc(b, SpansLines) {
		return Blocks(a, b)
	}
	allowed, inB := make(map[string]int, len(a)), make(map[string]int, len(b))
	for _, line := range a {
		allowed[line]++
	}
	for _, line := range b {
		inB[line]++
		allowed[line] = max(allowed[line], inB[line])
	}
	// Weave leaves a shared line twice when the sides wrote it in different orders.
	return slices.DeleteFunc(diff.Weave(a, b, diff.InOrder), func(line string) bool {
		allowed[line]--
		return allowed[line] < 0
	})
}

// SpansLines reports whether line is only a part of a record: it is blank, indented,
// a label, a rule, or a flag that takes the next one as its value.
func SpansLines(line string) bool {
	words := strings.Trim(line, "\"' \n")
	isFlag := len(words) > 1 && words[0] == '-' && (words[1] == '-' || unicode.IsLetter(rune(words[1])))
	return strings.IndexByte(" \t\n", line[0]) >= 0 || strings.HasSuffix(words, ":") || markdown.IsDivider(words) && words != "" || isFlag
}

// extension returns the longer of a and b, and whether it begins or ends with the shorter.
func extension(a, b []string) ([]string, bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	return b, slices.Equal(a, b[:len(a)]) || slices.Equal(a, b[len(b)-len(a):])
}
