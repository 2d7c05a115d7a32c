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
	isNone := slices.Contains([]string{"no", "none", "nothing"}, first) && slices.ContainsFunc([]string{" yet", " so far", " recorded"}, func(end string) bool { return strings.HasSuffix(text, end) })
	return isNone || isAside(n.Words()) || strings.HasPrefix(text, "暂无") || slices.Contains(emptyWords, text)
}

var emptyWords = []string{
	"none", "nothing", "empty", "n/a", "tbd", "tba", "todo", "placeholder", "coming soon", "to be added", "to be filled in",
	"无", "空", "待补充", "待定", "待添加",
}

// isAside reports whether all of a line stands in one comment or one pair of brackets.
func isAside(words string) bool {
	words = strings.Trim(words, "*_")
	for _, marks := range [][2]string{{"<!--", "-->"}, {"(", ")"}, {"（", "）"}, {"[", "]"}, {"{{", "}}"}} {
		if rest, ok := strings.CutPrefix(words, marks[0]); ok {
			inside, after, closed := strings.Cut(rest, marks[1])
			return closed && after == "" && !strings.HasPrefix(inside, "[")
		}
	}
	return false
}
