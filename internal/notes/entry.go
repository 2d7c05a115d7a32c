// Package notes reads a Markdown note as a list of entries, and edits one
// entry without touching the bytes around it.
//
// An entry that git-memory wrote ends in a marker, an HTML comment that holds
// its id and provenance. Any other entry gets an id from its path and text.
package notes

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// A Form is the Markdown construct that holds an entry.
type Form uint8

// The forms of an entry.
const (
	Item      Form = iota // a list item, without the items nested in it
	Paragraph             // prose between blank lines
	Row                   // a row of a table
	Code                  // a fenced block
	Title                 // a heading with nothing under it
	File                  // a note with frontmatter, as a whole
	Unit                  // a unit of dynamic memory, which is not Markdown
)

// The kinds of entry. Frontmatter may name others.
const (
	Fact       = "fact"
	Preference = "preference"
	Procedure  = "procedure"
	Constraint = "constraint"
	Warning    = "warning"
	Event      = "event"
	Pointer    = "pointer" // a line of the index that says when to open a topic file
)

// The scopes of an entry.
const (
	Session   = "session"
	Workspace = "workspace"
	Global    = "global"
)

// Kinds lists the kinds that a write may choose.
func Kinds() []string { return []string{Fact, Preference, Procedure, Constraint, Warning, Event} }

// Scopes lists the scopes, narrowest first.
func Scopes() []string { return []string{Session, Workspace, Global} }

// Meta is what a marker or a note's frontmatter says of an entry.
type Meta struct {
	ID           string    `json:"id"`
	Kind         string    `json:"kind"`
	Scope        string    `json:"scope"`
	Key          string    `json:"key,omitempty"`
	Source       string    `json:"source,omitempty"`
	SourceDigest string    `json:"-"` // of the source's content when the entry was written
	Device       string    `json:"device,omitempty"`
	Time         time.Time `json:"time,omitzero"`
	Expires      time.Time `json:"expires,omitzero"`
	Quoted       bool      `json:"quoted,omitempty"` // quotes text that looks like an injection
	Distinct     bool      `json:"-"`                // declared new, however like another it is
	After        string    `json:"-"`                // ids of undated lines that were there first, and that it may outdate
	Stays        bool      `json:"-"`                // began as the owner's line, so it is never moved
}

// An Entry is one unit of memory.
type Entry struct {
	Meta
	Text string `json:"text"`
	Path string `json:"path"`
	Line int    `json:"line"`

	Form     Form     `json:"-"`
	Marked   bool     `json:"-"` // it has a marker: git-memory wrote it
	Headings []string `json:"-"` // the headings, parent items and table header above it

	end      int    // the index of the first line after it
	bullet   string // what precedes the text on its first line
	isHeader bool
}

// Expired reports whether the entry's expiry has passed.
func (m Meta) Expired(now time.Time) bool { return !m.Expires.IsZero() && !now.Before(m.Expires) }

// Supersedes reports whether e is a later version of other. A merge can leave
// both in place when two devices wrote the same id or key.
func (e Entry) Supersedes(other Entry) bool {
	same := e.ID == other.ID || e.Key != "" && e.Key == other.Key && e.Scope == other.Scope
	return same && e.Marked && other.Marked && e.Time.After(other.Time)
}

// End returns the number of the entry's last line.
func (e Entry) End() int { return e.end }

// IsStep reports whether e is an item of a numbered list.
func (e Entry) IsStep() bool { return strings.ContainsAny(e.bullet, "0123456789") }

// IsTableHeader reports whether e heads a table without rows. The header of any other is no entry.
func (e Entry) IsTableHeader() bool { return e.isHeader }

// IsCounterpart returns the test for e in a rewriting of its note, such as the text without its secrets.
// It goes by the line or, if the lines no longer match, by the text.
func (e Entry) IsCounterpart(note, rewritten string) func(Entry) bool {
	if strings.Count(note, "\n") == strings.Count(rewritten, "\n") {
		return func(other Entry) bool { return other.Line == e.Line }
	}
	return func(other Entry) bool { return other.Text == e.Text }
}

// Place returns "path:line".
func (e Entry) Place() string { return e.Path + ":" + strconv.Itoa(e.Line) }

const idBytes = 6

// NewID returns a random id, so that devices need not agree on the next one.
func NewID() string {
	var id [idBytes]byte
	_, _ = rand.Read(id[:]) // documented never to fail
	return hex.EncodeToString(id[:])
}

// IsID reports whether s has the shape of an id.
func IsID(s string) bool {
	return len(s) == 2*idBytes && strings.Trim(s, "0123456789abcdef") == ""
}

// Digest returns a short hash of its parts, in the shape of an id.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:idBytes])
}

// DateIn returns the first YYYY-MM-DD date in s, or the zero time. Slashes or
// underscores may stand for the hyphens.
func DateIn(s string) time.Time {
	for i := 0; i+len(time.DateOnly) <= len(s); i++ {
		if gap := s[i+4]; s[i+7] == gap && strings.IndexByte("-/_", gap) >= 0 {
			text := strings.ReplaceAll(s[i:i+len(time.DateOnly)], string(gap), "-")
			if date, err := time.Parse(time.DateOnly, text); err == nil {
				return date
			}
		}
	}
	return time.Time{}
}

// Logged returns the day that a daily note or a dated heading files the entry
// under, or the zero time. Such an entry is a record of that day.
func (e Entry) Logged() time.Time {
	for i := len(e.Headings) - 1; i >= 0; i-- {
		if date := DateIn(e.Headings[i]); !date.IsZero() {
			return date
		}
	}
	return DateIn(e.Path)
}

// Split cuts the note before an entry, keeping the longest head that fits. The
// tail repeats the heading that it was under. moved counts the tail's entries,
// and is 0 if no cut will do.
func (n *Note) Split(fits func(head []byte) bool) (head []byte, tail string, moved int) {
	cuts := slices.DeleteFunc(slices.Clone(n.Entries), func(e Entry) bool {
		return e.Form == Row || e.Form == File || indentOf(n.line(e.Line-1)) > 0
	})
	headAt := func(line int) []byte { return []byte(n.bom + strings.Join(n.lines[:n.trimBlank(line)], "")) }
	i := sort.Search(len(cuts), func(i int) bool { return !fits(headAt(cuts[i].Line - 1)) }) - 1
	if i < 0 {
		return nil, "", 0
	}
	cut := cuts[i].Line - 1
	var lines []string
	for _, s := range slices.Backward(n.sections) {
		if s.line+1 == n.trimBlank(cut) {
			cut = s.line // no heading is left behind with nothing under it
		} else if s.line < cut {
			if level, _ := headingOf(n.line(cut)); level == 0 {
				lines = []string{"## " + s.title, ""}
			}
			break
		}
	}
	for line := cut; line < n.trimBlank(len(n.lines)); line++ {
		lines = append(lines, n.line(line))
	}
	first := slices.IndexFunc(n.Entries, func(e Entry) bool { return e.Line > cut })
	return headAt(cut), strings.Join(lines, "\n"), len(n.Entries) - first
}
