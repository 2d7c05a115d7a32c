package lines

import (
	"slices"
	"strings"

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
	return diff.InOrder(a, b)
}

// Records keeps a line that both sides added once. Blank or indented lines show
// that a record spans lines, and such additions are kept as Blocks.
func Records(a, b []string) []string {
	continues := func(line string) bool { return strings.IndexByte(" \t\n", line[0]) >= 0 }
	if slices.ContainsFunc(a, continues) || slices.ContainsFunc(b, continues) {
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

// extension returns the longer of a and b, and whether it begins or ends with the shorter.
func extension(a, b []string) ([]string, bool) {
	if len(a) > len(b) {
		a, b = b, a
	}
	return b, slices.Equal(a, b[:len(a)]) || slices.Equal(a, b[len(b)-len(a):])
}
