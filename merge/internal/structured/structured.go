// Package structured merges data files by line, and accepts the result only if
// it still parses and holds the values that each side set.
package structured

import (
	"errors"

	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A Format lists the values in a text. It fails if the text is not valid, and
// with a limit.Error if it is too large or too deep to tell.
type Format func(text string) (Values, error)

// Merge merges three texts of one format. Where the sides clash, the text has
// ours; it is all of ours if it would otherwise be broken.
func (format Format) Merge(base, ours, theirs string) (string, []clash.Clash) {
	var values [3]Values
	var valid [3]bool
	for i, text := range []string{base, ours, theirs} {
		var err error
		if values[i], err = format(text); errors.As(err, new(limit.Error)) {
			return ours, []clash.Clash{{Reason: err.Error()}}
		}
		valid[i] = err == nil
	}
	if !valid[1] && !valid[2] {
		// A dialect that we cannot check, such as JSON with comments.
		return lines.Merge(base, ours, theirs, lines.Refuse)
	}
	allValid := valid[0] && valid[1] && valid[2]
	merged, clashes := lines.Merge(base, ours, theirs, lines.Blocks)
	if len(clashes) > 0 && allValid {
		if text, ok := mergeInBrackets(base, ours, theirs); ok {
			if got, err := format(text); err == nil && holdsBoth(values[0], values[1], values[2], got) {
				return text, nil
			}
		}
	}
	switch got, err := format(merged); {
	case len(clashes) > 0 && err != nil:
		return ours, clashes
	case errors.As(err, new(limit.Error)):
		return ours, []clash.Clash{{Reason: err.Error()}}
	case len(clashes) == 0 && (err != nil || allValid && !holdsBoth(values[0], values[1], values[2], got)):
		return ours, []clash.Clash{{Reason: clash.BreaksTheWhole}}
	}
	return merged, clashes
}
