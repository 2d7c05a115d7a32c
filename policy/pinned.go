package policy

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// isPinned reports whether a note's frontmatter says `pinned: true`. In doubt it
// does, so that a slip in the frontmatter, or a blank line above it, unpins nothing.
func isPinned(note []byte) bool {
	const glance = 64 // bytes; every hook asks this of every changed note
	if start := strings.TrimSpace(markdown.Decode(note[:min(len(note), glance)])); start != "" && start[0] != '-' {
		return false
	}
	return markdown.Enclosed(strings.TrimSpace(markdown.Decode(note))).MaySet("pinned", "true", "yes", "on")
}
