package match

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// Fills reports whether added is real text in the place of a placeholder. It is then
// an addition, not an edit.
func Fills(old, added *node) bool {
	const reworded = 0.7
	return isPlaceholder(old) && !isPlaceholder(added) && diff.NewBag(old.Words()).Likeness(diff.NewBag(added.Words())) < reworded
}

// isPlaceholder reports whether n only says that there is nothing yet, as "- (none)"
// and "Pets: (none yet)" do, or what is to go there, as a template's comment does.
func isPlaceholder(n *node) bool {
	const longest = 200
	if n.First != nil || len(n.Text) > longest || n.Kind != outline.Item && n.Kind != outline.Text && n.Kind != outline.Row {
		return false
	}
	words := n.Words()
	text := plainWords(words)
	if text == "" {
		return n.Kind == outline.Item || n.Kind == outline.Row && (n.Prev != nil || !markdown.IsDelimiterRow(n.Text)) || strings.Trim(words, ".…") == ""
	}
	_, value, _ := strings.Cut(words, ":")
	// "Pets: none" is a fact, so a field's value must stand in brackets.
	isOpenField := strings.ContainsAny(value, "(") && saysNothing(plainWords(value))
	if saysNothing(text) || isOpenField || isEnclosed(words, "<!--", "-->", "{{", "}}", "_(", ")_", "*(", ")*") {
		return true
	}
	// These could be facts, so they must be all that their section holds.
	first, _, _ := strings.Cut(text, " ")
	isAlone := n.Prev == nil && n.Parent.Kind == outline.Heading && (n.Next == nil || n.Next.Kind == outline.Heading || n.Next.Kind == outline.Rule)
	return isAlone && text == withoutDigits(text) &&
		(startsWithNo(text) && n.Kind == outline.Text || first == "todo:" || first == "tbd:" || isEnclosed(words, "(", ")", "（", "）", "[", "]", "_", "_", "*", "*"))
}

func plainWords(text string) string {
	return strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !diff.IsWordRune(r) }))
}

func saysNothing(text string) bool {
	return startsWithNo(text) && (strings.HasSuffix(text, " yet") || strings.HasSuffix(text, " so far")) ||
		strings.HasPrefix(text, "暂无") || slices.Contains(emptyWords, text)
}

func startsWithNo(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return first == "no" || first == "none" || first == "nothing"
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
