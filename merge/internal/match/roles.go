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

// Fills reports whether added is real text in the place of a placeholder. It is then
// an addition, not an edit.
func Fills(old, added *node) bool {
	const reworded = 0.7
	return isPlaceholder(old) && !isPlaceholder(added) && diff.NewBag(old.Words()).Likeness(diff.NewBag(added.Words())) < reworded
}

// isPlaceholder reports whether n only says that there is nothing yet, as "- (none)"
// does, or what is to go there, as a template's comment does.
func isPlaceholder(n *node) bool {
	const longest = 200
	if n.First != nil || len(n.Text) > longest || n.Kind != outline.Item && n.Kind != outline.Text && n.Kind != outline.Row {
		return false
	}
	text := strings.ToLower(strings.TrimFunc(n.Words(), func(r rune) bool { return !diff.IsWordRune(r) }))
	if text == "" {
		return n.Kind == outline.Item || n.Kind == outline.Row && (n.Prev != nil || !markdown.IsDelimiterRow(n.Text)) || strings.Trim(n.Words(), ".…") == ""
	}
	first, _, _ := strings.Cut(text, " ")
	isNone := slices.Contains([]string{"no", "none", "nothing"}, first)
	if isNone && (strings.HasSuffix(text, " yet") || strings.HasSuffix(text, " so far")) || strings.HasPrefix(text, "暂无") || slices.Contains(emptyWords, text) {
		return true
	}
	words := n.Words()
	if isEnclosed(words, "<!--", "-->", "{{", "}}", "_(", ")_", "*(", ")*") {
		return true
	}
	// These could be facts, so they must be all that their section holds.
	isAlone := n.Prev == nil && n.Parent.Kind == outline.Heading && (n.Next == nil || n.Next.Kind == outline.Heading || n.Next.Kind == outline.Rule)
	return isAlone && text == withoutDigits(text) &&
		(isNone && n.Kind == outline.Text || first == "todo:" || first == "tbd:" || isEnclosed(words, "(", ")", "（", "）", "[", "]", "_", "_", "*", "*"))
}

var emptyWords = []string{
	"none", "nothing", "empty", "n/a", "tbd", "tba", "todo", "placeholder", "coming soon", "to be added", "to be filled in",
	"无", "空", "待补充", "待定", "待添加",
}

// isEnclosed reports whether all of words stands in one pair of marks, given as opening, closing, opening and so on.
func isEnclosed(words string, marks ...string) bool {
	for pair := range slices.Chunk(marks, 2) {
		rest, opens := strings.CutPrefix(words, pair[0])
		if _, after, closes := strings.Cut(rest, pair[1]); opens && closes && after == "" {
			return true
		}
	}
	return false
}
