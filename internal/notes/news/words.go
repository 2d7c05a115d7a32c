package news

import (
	"strings"

	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

// A Span is a run of words that a rewording kept, removed or added.
type Span struct {
	Text           string
	Removed, Added bool
}

// Inert text has no control characters, so these can stand in for a note's own brackets and line breaks.
var (
	hideMarks = strings.NewReplacer("[", "\x01", "]", "\x02", "{", "\x03", "}", "\x04", "\n", "\x05")
	showMarks = strings.NewReplacer("\x01", "[", "\x02", "]", "\x03", "{", "\x04", "}", "\x05", "\n")
)

// Words compares two texts as merge.WordDiff does. The spans are inert.
func Words(before, after string) (spans []Span) {
	before, after = term.Inert(before), term.Inert(after)
	if before == after {
		return []Span{{Text: after}}
	}
	diff := strings.ReplaceAll(merge.WordDiff(hideMarks.Replace(before)+"\n", hideMarks.Replace(after)+"\n"), "\n", "")
	for diff != "" {
		var span Span
		switch next := strings.IndexAny(diff, "[{"); {
		case next < 0:
			span.Text, diff = diff, ""
		case next > 0:
			span.Text, diff = diff[:next], diff[next:]
		case diff[0] == '[':
			span.Text, diff, span.Removed = strings.Cut(diff[len("[-"):], "-]")
		default:
			span.Text, diff, span.Added = strings.Cut(diff[len("{+"):], "+}")
		}
		span.Text = showMarks.Replace(span.Text)
		spans = append(spans, span)
	}
	return spans
}

// Marked writes spans as [-removed-] and {+added+}. Of a long run that stayed, it keeps the ends.
func Marked(spans []Span) string {
	const around = 80 // characters
	var out strings.Builder
	for _, span := range spans {
		switch runes := []rune(span.Text); {
		case span.Removed:
			out.WriteString("[-" + span.Text + "-]")
		case span.Added:
			out.WriteString("{+" + span.Text + "+}")
		case len(runes) > 3*around:
			out.WriteString(string(runes[:around]) + " … " + string(runes[len(runes)-around:]))
		default:
			out.WriteString(span.Text)
		}
	}
	return out.String()
}
