package rival

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A line is one line of a note's prose.
type line struct {
	number int
	text   string   // without its bullet or marker
	under  []string // the headings, parent items and titles above it
	// section counts the headings before it.
	section int
	entry   *notes.Entry
	read    *overlap.Claim
}

// claim is read on demand, since that costs too much for every line of a long note.
func (l *line) claim() overlap.Claim {
	if l.read == nil {
		l.read = new(overlap.ClaimOf(l.text))
	}
	return *l.read
}

// readLines leaves out frontmatter, whose keys clash, and headings and code.
func readLines(path, text string) (lines []*line) {
	raw := slices.Collect(markdown.Lines(text))
	note := notes.Parse(path, []byte(text))
	var above titles
	section, next := 0, 0 // next is the index of the line after the last entry
	for i := range note.Entries {
		e := &note.Entries[i]
		for _, between := range raw[next : e.Line-1] {
			if level, _ := markdown.Heading(between); level > 0 {
				section++
			}
			if !markdown.IsBlank(between) {
				above = titles{} // a heading or a rule ends what they were over
			}
		}
		next = e.End()
		if !isProse(e, raw[e.Line-1]) {
			continue
		}
		var fence markdown.Tracker
		for at := e.Line - 1; at < next; at++ {
			if l := (&line{number: at + 1, text: bare(raw[at]), section: section, entry: e}); !fence.Code(l.text) && l.text != "" && l.text[0] != '<' {
				l.under = above.over(l, raw[at+1:])
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func isProse(e *notes.Entry, firstLine string) bool {
	const codeIndent = 4
	return e.Form == notes.Item || e.Form == notes.Row || e.Form == notes.Paragraph && markdown.Column(firstLine) < codeIndent
}

// bare is a line's words, without its bullet or marker.
func bare(raw string) string {
	before, _, _, _ := markdown.CutMarker(raw)
	return strings.TrimSpace(before[len(markdown.Bullet(before)):])
}
