package knowledge

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// embed makes text fit below a second-level heading: its own headings sink
// beneath that level, and a code block left open is closed. A quoted conflict
// marker is escaped, since no commit may hold one.
func embed(text string) (embedded string, endsInCode bool) {
	var open markdown.Tracker
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		endsInCode = open.Code(line)
		if level, title := markdown.Heading(line); !endsInCode && level <= 2 && title != "" {
			lines[i] = "###" + line[level:]
		} else if !endsInCode && strings.HasPrefix(line, "<<<<<<<") {
			lines[i] = `\` + line
		}
	}
	if open != "" {
		lines = append(lines, string(open))
	}
	return strings.Join(lines, "\n"), endsInCode
}
