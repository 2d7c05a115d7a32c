package page

import (
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/internal/term"
)

// A text is an entry as the page shows it. It is never read as Markdown or HTML.
type text struct {
	Spans          []news.Span
	IsCode, IsLong bool
}

func body(c history.Change) text {
	const mostLines, mostBytes = 12, 1500
	t := text{Spans: []news.Span{{Text: term.Inert(c.Text)}}}
	if c.Old != "" {
		t.Spans = news.Words(c.Old, c.Text)
	}
	t.IsCode = !news.HasEntries(c.Path) || strings.HasPrefix(c.Text, "```") || strings.HasPrefix(c.Text, "~~~") || strings.HasPrefix(c.Text, "|")
	t.IsLong = c.Old == "" && (strings.Count(c.Text, "\n") > mostLines || len(c.Text) > mostBytes)
	return t
}

// isOpen reports whether a note's changes show at once. Many, or those of a script, wait for a click.
func isOpen(note history.Note) bool {
	const most = 20
	return len(note.Changes) <= most && news.HasEntries(note.Path) || len(note.Changes) <= 3
}

// A row does not repeat the kind or the time of the one above it.
type row struct {
	history.Stamp
	history.Edit
	Body               text
	SameKind, SameTime bool
}

func rows(changes []history.Change) []row {
	rows := make([]row, len(changes))
	for i, c := range changes {
		rows[i] = row{c.Stamp, c.Edit, body(c), i > 0 && c.Change == changes[i-1].Change, i > 0 && c.Rev == changes[i-1].Rev}
	}
	return rows
}

// tally gives "2 added, 1 removed".
func tally(note history.Note) (counts history.Counts) {
	counts.Add(history.Turn{Notes: []history.Note{note}})
	return counts
}

// number gives "12,345".
func number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
