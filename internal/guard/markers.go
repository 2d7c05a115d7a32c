package guard

import (
	"bytes"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// HasConflictMarkers reports whether a commit of this text would be refused for them.
func HasConflictMarkers(text []byte) bool { return conflictMarkerLine(text) > 0 }

// conflictMarkerLine finds the line where git's conflict markers open, or 0. A
// conflict that a note quotes in a code fence does not count.
func conflictMarkerLine(text []byte) int {
	if !bytes.Contains(text, []byte("<<<<<<<")) || bytes.IndexByte(text, 0) >= 0 {
		return 0
	}
	number, opened, divided, quoting := 0, 0, false, ""
	for line := range strings.Lines(markdown.Decode(text)) {
		number++
		switch {
		case opened > 0 && isMarker(line, '='):
			divided = true
		case divided && isMarker(line, '>'):
			return opened
		case quoting == "" && isMarker(line, '<'):
			opened, divided = number, false
		case quoting == "":
			quoting = markdown.Opening(line)
		case strings.HasPrefix(markdown.Opening(line), quoting): // in doubt, a quote has ended
			quoting = ""
		}
	}
	return 0
}

func isMarker(line string, mark byte) bool {
	rest := strings.TrimLeft(line, string(mark))
	return len(line)-len(rest) >= 7 && (len(rest) == 0 || rest[0] == ' ' || rest[0] == '\r' || rest[0] == '\n')
}
