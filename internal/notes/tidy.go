package notes

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// Tidy returns text as an entry stores it: with Unix line endings, no space at
// the end of a line, and no bullet before a single line.
func Tidy(text string) string {
	lines := strings.Split(markdown.WithLF(markdown.Decode([]byte(text))), "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " \t"); markdown.IsBlank(line) {
			lines[i] = ""
		}
	}
	text = strings.TrimSpace(strings.Join(lines, "\n"))
	if !strings.Contains(text, "\n") && (strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ")) {
		return strings.TrimSpace(text[len("- "):])
	}
	return text
}
