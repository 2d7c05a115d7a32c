package news

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/policy"
)

// A Version is a file at one time.
type Version struct {
	Path, Text string
	Persona    bool
	// Skipped says why it has no entries, though it has text, or is nil.
	Skipped *notes.Flaw

	entries   []notes.Entry
	isOutline bool
	known     map[string]bool // made on first use
	blocks    []block         // with headings, made on first use
	headings  []heading
	renamed   map[string]string // of the persona's headings, by the version after it
	above     []string          // after ReadBoth, the last shared block above each entry
}

// HasEntries reports whether the file at a slash path is a note or a unit of dynamic memory.
func HasEntries(file string) bool { return policy.IsNote(file) || isUnit(file) }

func isUnit(file string) bool {
	return path.Ext(file) == ".json" && strings.Contains("/"+file, "/"+layout.Store+"/"+layout.Units+"/")
}

// Read parses decoded text. In a file that has no entries, such as a script, each line counts as one.
func Read(file, text string, persona bool) *Version {
	v := &Version{Path: file, Text: text, Persona: persona}
	v.parse(text)
	return v
}

func (v *Version) parse(text string) {
	switch file := v.Path; {
	case text == "":
	case policy.IsNote(file):
		note := notes.Parse(file, []byte(text))
		if v.entries = slices.DeleteFunc(note.Entries, notes.Entry.IsTableHeader); note.Flaw != nil && note.Flaw.Reason != notes.NotUTF8 {
			v.Skipped = note.Flaw
		}
		if v.Persona && len(v.entries) > 0 && v.entries[0].Form == notes.File { // any field may steer the agent
			front, _ := markdown.CutFrontmatter(text)
			v.entries[0].Text = strings.TrimSpace(front.Plain())
		}
	case isUnit(file):
		var head record.Head
		if json.Unmarshal([]byte(text), &head) == nil && head.Unit != nil && head.Unit.Status == unit.Active {
			v.entries = []notes.Entry{{Meta: notes.Meta{ID: head.Unit.ID}, Text: head.Unit.Content, Path: file, Line: 1, Form: notes.Unit, Marked: true}}
		}
	default:
		if v.Skipped = notes.Oversize(file, []byte(text)); v.Skipped != nil {
			break
		}
		for i, line := range slices.Collect(markdown.Lines(text)) {
			if !markdown.IsBlank(line) {
				v.entries = append(v.entries, notes.Entry{Text: strings.TrimRight(line, "\r\n"), Path: file, Line: i + 1, Form: notes.Code})
			}
		}
	}
}

// Has reports whether the version has an entry that says the same as e.
func (v *Version) Has(e Entry) bool {
	if v.known == nil {
		v.known = map[string]bool{}
		for i := range v.entries {
			v.known[words(&v.entries[i])] = true
		}
	}
	return v.known[words(e.Entry)] || v.hasHeading(e)
}

func (v *Version) readHeadings() []heading {
	v.cut()
	return v.headings
}

// hasHeading tells that e is an entry only because nothing stands under it, which is no news.
func (v *Version) hasHeading(e Entry) bool {
	return e.Form == notes.Title && slices.ContainsFunc(v.readHeadings(), func(h heading) bool { return h.text == e.Text })
}

// Section is the heading that the entry stands under, unless that is the title of the whole note.
func (e Entry) Section() string {
	headings := e.In.readHeadings()
	i, _ := slices.BinarySearchFunc(headings, e.Line, func(h heading, line int) int { return h.line - line })
	if i == 0 || headings[i-1].level == 1 || e.Form == notes.Title {
		return ""
	}
	return headings[i-1].title
}

// Rewritten reads other text as the same file, such as the text without its secrets.
func (v *Version) Rewritten(text string) *Version {
	other := Read(v.Path, text, v.Persona)
	if v.isOutline {
		return other.outline()
	}
	return other
}

// Counterpart finds e in a rewritten version of its own. It fails if the lines no longer match, and e is not as it was.
func (v *Version) Counterpart(e Entry) (Entry, bool) {
	return v.find(e.IsCounterpart(e.In.Text, v.Text))
}

// At returns the entry that starts at a line.
func (v *Version) At(line int) (Entry, bool) {
	return v.find(func(e notes.Entry) bool { return e.Line == line })
}

func (v *Version) find(isIt func(notes.Entry) bool) (Entry, bool) {
	i := slices.IndexFunc(v.entries, isIt)
	if i < 0 {
		return Entry{}, false
	}
	return Entry{Entry: &v.entries[i], In: v}, true
}
