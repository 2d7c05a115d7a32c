package lines

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// IndentAlike gives all three texts the new indentation of a side that changed it
// throughout, as from two spaces to four. The other side's new lines then fit in.
func IndentAlike(base, ours, theirs string) (old, first, second string) {
	if widths := newIndents(base, ours, theirs); widths != nil {
		return withIndents(base, widths), ours, withIndents(theirs, widths)
	}
	if widths := newIndents(base, theirs, ours); widths != nil {
		return withIndents(base, widths), withIndents(ours, widths), theirs
	}
	return base, ours, theirs
}

// newIndents maps each indentation in base and other to what changed has in its
// place. It returns nil unless there is one such map, which keeps deeper lines deeper.
func newIndents(base, changed, other string) map[string]string {
	if step := firstIndent(base); step == "" || step == firstIndent(changed) || step != firstIndent(other) {
		return nil
	}
	old, now := Split(base), Split(changed)
	indents := map[string]string{"": ""}
	for i, j := range diff.Align(squeezed(old), squeezed(now)) {
		if j == diff.None || markdown.IsBlank(old[i]) {
			continue
		}
		from, to := markdown.Indent(old[i]), markdown.Indent(now[j])
		if known, found := indents[from]; found && known != to {
			return nil
		}
		indents[from] = to
	}
	for line := range strings.Lines(base + other) {
		if _, found := indents[markdown.Indent(line)]; !found && !markdown.IsBlank(line) {
			return nil
		}
	}
	levels := slices.SortedFunc(maps.Keys(indents), func(a, b string) int { return len(a) - len(b) })
	for i := 1; i < len(levels); i++ {
		if len(indents[levels[i]]) <= len(indents[levels[i-1]]) {
			return nil
		}
	}
	return indents
}

func firstIndent(text string) string {
	for line := range strings.Lines(text) {
		if indent := markdown.Indent(line); indent != "" && !markdown.IsBlank(line) {
			return indent
		}
	}
	return ""
}

func withIndents(text string, indents map[string]string) string {
	var changed strings.Builder
	for line := range strings.Lines(text) {
		if indent := markdown.Indent(line); !markdown.IsBlank(line) {
			line = indents[indent] + line[len(indent):]
		}
		changed.WriteString(line)
	}
	return changed.String()
}
