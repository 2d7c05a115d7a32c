package match

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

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
