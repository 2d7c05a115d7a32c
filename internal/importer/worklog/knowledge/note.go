// Package knowledge files notes into a folder of insights, decisions, guides
// and references, without saying anything twice.
//
// Every file cites the rows that it came from, so filing the same note again
// changes nothing.
package knowledge

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Kind is where in the folder a note belongs.
type Kind string

// The kinds of note.
const (
	Insight   Kind = "insight"
	Decision  Kind = "decision"
	Guide     Kind = "guide"
	Reference Kind = "reference"
)

// Source names the worklog row that a note came from.
type Source struct {
	Table string `json:"table"`
	ID    int64  `json:"id"`
}

// String is the citation that files carry, such as "knowledge_base #12".
func (s Source) String() string { return fmt.Sprintf("%s #%d", s.Table, s.ID) }

// key is the form that frontmatter carries, such as "worklog-kb-12".
func (s Source) key() string {
	return fmt.Sprintf("worklog-%s-%d", strings.Replace(s.Table, "knowledge_base", "kb", 1), s.ID)
}

// citedIn reports whether text cites exactly this row: #1 is not #12.
func (s Source) citedIn(text string) bool {
	for _, rest := range strings.Split(strings.ReplaceAll(text, "\u00a0", " "), s.String())[1:] { // some editors save no-break spaces
		if rest == "" || rest[0] < '0' || rest[0] > '9' {
			return true
		}
	}
	return false
}

// Note is one piece of knowledge to file. Its strings may hold anything.
type Note struct {
	Source   Source
	Date     time.Time
	Revised  time.Time // when the row was last edited, if known
	Synced   time.Time
	Agent    string
	Category string
	Title    string
	Text     string
	URL      string
}

// Render returns the note as a new entry or document of that kind.
func (n Note) Render(kind Kind) string {
	n = n.tidy()
	if kind == Insight {
		return renderInsight(n)
	}
	return renderDocument(n, kind)
}

// Fingerprint is the same for notes that differ only in case, spacing and punctuation.
func (n Note) Fingerprint() string { return wording(n.tidy().Text) }

func (n Note) day() string { return n.Date.UTC().Format(time.DateOnly) }

// tidy makes every field fit the place where it is written.
func (n Note) tidy() Note {
	n.Agent, n.Category, n.Title, n.URL = oneLine(n.Agent), oneLine(n.Category), oneLine(n.Title), oneLine(n.URL)
	n.Agent, n.Title = cmp.Or(n.Agent, "unknown"), cmp.Or(n.Title, n.Source.String())
	n.Text = cmp.Or(strings.TrimSpace(printable(n.Text)), n.Title)
	return n
}

func oneLine(s string) string { return strings.Join(strings.Fields(printable(s)), " ") }

// printable returns s as valid UTF-8, with Unix line ends and no control characters.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case unicode.IsControl(r), r == '\uFEFF', r == '\uFFFE', r == '\uFFFF':
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

func (n Note) revisedDay() string {
	if n.Revised.After(n.Date) {
		n.Date = n.Revised
	}
	return n.day()
}
