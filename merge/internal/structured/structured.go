// Package structured merges data files by line, and accepts the result only if
// it still parses and holds the values that each side set.
package structured

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A Format lists the values in a text, or fails if the text is not valid.
type Format func(text string) (Values, error)

// Values counts how often each value occurs at each path. The elements of a list
// share one path, so that adding one does not change the others.
type Values map[Value]int

// A Value is a scalar with the keys that lead to it.
type Value struct{ Path, Scalar string }

// Merge merges three texts of one format. Two files that were created apart
// have no shared structure to go by, and clash. Where the sides clash, the text
// has ours; it is all of ours if it would otherwise be broken.
func Merge(format Format, base, ours, theirs string) (string, []clash.Clash) {
	if strings.TrimSpace(base) == "" {
		return ours, []clash.Clash{{Reason: clash.CreatedTwice}}
	}
	first, firstErr := format(ours)
	second, secondErr := format(theirs)
	if firstErr != nil && secondErr != nil {
		// A dialect that we cannot check, such as JSON with comments.
		return lines.Merge(base, ours, theirs, lines.Refuse)
	}
	merged, clashes := lines.Merge(base, ours, theirs, lines.Blocks)
	old, baseErr := format(base)
	got, err := format(merged)
	allValid := baseErr == nil && firstErr == nil && secondErr == nil
	switch {
	case len(clashes) > 0 && err != nil:
		return ours, clashes
	case len(clashes) == 0 && (err != nil || allValid && !holdsBoth(old, first, second, got)):
		return ours, []clash.Clash{{Reason: clash.BreaksTheWhole}}
	}
	return merged, clashes
}

func holdsBoth(base, ours, theirs, merged Values) bool {
	for _, values := range []Values{ours, theirs, merged} {
		for value := range values {
			sum := ours[value] + theirs[value] - base[value]
			low, high := sum, sum
			// A change that both sides made counts once or twice: two new list
			// elements may have a value in common.
			if ours[value] != base[value] && theirs[value] != base[value] {
				low, high = min(sum, ours[value], theirs[value]), max(sum, ours[value], theirs[value])
			}
			if merged[value] < low || merged[value] > high {
				return false
			}
		}
	}
	return true
}
