package match

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// cutMarker returns the words of a node and the id in the marker that `remember`
// ends an entry with. The id is "" if there is no marker.
func cutMarker(n *node) (words, id string) {
	words, marker, after, _ := markdown.CutMarker(n.Text)
	_, rest, _ := strings.Cut(marker, " id=")
	id, _, _ = strings.Cut(rest, " ")
	return words + after, id
}

func entryID(n *node) string {
	_, id := cutMarker(n)
	return id
}

// Entry returns what a remembered entry says, with its id but without when and
// where it was written. It returns "" for any other node.
func Entry(n *node) string {
	if words, id := cutMarker(n); id != "" {
		return id + " " + words
	}
	return ""
}

// AreOtherEntries reports whether two nodes carry different ids. One is then no
// edit of the other, however much their markers make them read alike.
func AreOtherEntries(a, b *node) bool {
	first, second := entryID(a), entryID(b)
	return first != "" && second != "" && first != second
}

// IsPlaceholder reports whether n only says that there is nothing yet, as
// "- (none)" does. What replaces it is an addition, not an edit.
func IsPlaceholder(n *outline.Node) bool {
	const longest = 60
	if n.First != nil || len(n.Text) > longest || n.Kind != outline.Item && n.Kind != outline.Text && n.Kind != outline.Row {
		return false
	}
	text := strings.ToLower(strings.TrimFunc(n.Words(), func(r rune) bool { return !diff.IsWordRune(r) }))
	if text == "" {
		return n.Kind == outline.Item || n.Kind == outline.Row && (n.Prev != nil || !markdown.IsDelimiterRow(n.Text))
	}
	if slices.Contains([]string{"none", "nothing", "empty", "n/a", "无", "空"}, text) {
		return true
	}
	first, _, _ := strings.Cut(text, " ")
	return strings.HasPrefix(text, "暂无") ||
		slices.Contains([]string{"no", "none", "nothing"}, first) && (strings.HasSuffix(text, " yet") || strings.HasSuffix(text, " so far"))
}
