package rival

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

const longestLine = 1000 // bytes

// A line is one line of a note's prose.
type line struct {
	number int
	text   string   // without its bullet or marker
	under  []string // the headings, parent items and titles above it
	entry  *notes.Entry

	addedBy side
	// inOwnEntry says that the same side added the last of what it is under.
	inOwnEntry bool

	isRead bool
	claim  overlap.Claim
	key    string // the claim's, or "" for a line that claims nothing
}

// read fills in the claim, which costs too much to do for every line of a long note.
func (l *line) read() *line {
	if l.isRead {
		return l
	}
	l.isRead = true
	switch {
	case len(l.text) > longestLine || l.entry.Kind == notes.Event || overlap.IsStamped(l.text):
		return l
	case l.entry.Form == notes.Row:
		first, others, _ := strings.Cut(l.text[len("|"):], "|")
		l.claim = overlap.Keyed(first, strings.ReplaceAll(others, "|", " "))
	case l.entry.Key != "":
		l.claim = overlap.Keyed(l.entry.Key, l.text)
	case len(l.text) > len("[ ] ") && l.text[0] == '[' && l.text[2] == ']': // a task
		l.claim = overlap.ClaimOf("todo " + l.text[len("[ ] "):])
	default:
		l.claim = overlap.ClaimOf(l.text)
	}
	l.key = l.claim.Key()
	return l
}

// readLines leaves out frontmatter, whose keys clash, and headings and code.
func readLines(path, text string) (lines []*line) {
	raw := slices.Collect(markdown.Lines(text))
	note := notes.Parse(path, []byte(text))
	var above titles
	next := 0 // the index of the line after the last entry
	for i := range note.Entries {
		e := &note.Entries[i]
		if slices.ContainsFunc(raw[next:e.Line-1], func(gap string) bool { return !markdown.IsBlank(gap) }) {
			above = titles{} // a heading or a rule ends what they were over
		}
		next = e.End()
		if e.Form != notes.Item && e.Form != notes.Row && (e.Form != notes.Paragraph || isIndentedCode(raw, e)) {
			continue
		}
		var fence markdown.Tracker
		for at := e.Line - 1; at < next; at++ {
			if l := (&line{number: at + 1, text: bare(raw[at]), entry: e}); !fence.Code(l.text) && l.text != "" && l.text[0] != '<' {
				l.under = above.over(l, raw[at+1:])
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func isIndentedCode(raw []string, e *notes.Entry) bool { return markdown.Column(raw[e.Line-1]) >= 4 }

// bare is a line's words, without its bullet or marker.
func bare(raw string) string {
	before, _, _, _ := markdown.CutMarker(raw)
	return strings.TrimSpace(before[len(markdown.Bullet(before)):])
}
