package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A Note is a parsed Markdown file. Its edits return new content and leave the
// Note as it was.
type Note struct {
	Path    string
	Entries []Entry
	Labels  []string // the name, title and tags in its frontmatter

	// Locked says why the note can be read but must not be edited, or is nil.
	Locked error
	// Flaw says why some or all of its words are missing from Entries, or is nil.
	Flaw *Flaw

	bom      string
	lines    []string // each with its line ending
	body     int      // the index of the first line after the frontmatter
	sections []section
}

type section struct {
	title string
	line  int // an index into lines
}

// Parse reads content as the note at path. Any bytes are a note, though one past the limits is Skipped.
func Parse(path string, content []byte) *Note { return parse(path, content, false) }

// ParseText reads a plain text file. Frontmatter and markers are mere text there, so
// that a copy of a note never stands for the note's entries.
func ParseText(path string, content []byte) *Note { return parse(path, content, true) }

func parse(path string, content []byte, isPlain bool) *Note {
	if flaw := Oversize(path, content); flaw != nil {
		return Skipped(flaw, content)
	}
	text := markdown.Decode(content)
	n := &Note{Path: path, bom: markdown.BOM(content), lines: slices.Collect(markdown.Lines(text))}
	p := parser{Note: n, defaults: Meta{Kind: Fact, Scope: Workspace}, isPlain: isPlain, unclosed: map[string]bool{}}
	if !isPlain {
		front, _ := markdown.CutFrontmatter(text)
		p.readFrontmatter(front)
	}
	if flaw := p.run(); flaw != nil {
		return Skipped(flaw, content)
	}
	if flaw := Misencoded(path, content); flaw != nil {
		if n.Locked = flaw; flaw.LosesWords() {
			n.Flaw = flaw
		}
	}
	return n
}

// Find returns the entries that have the id. A merge can leave several.
func (n *Note) Find(id string) []Entry {
	var found []Entry
	for _, e := range n.Entries {
		if e.ID == id {
			found = append(found, e)
		}
	}
	return found
}

// Body returns the note's text after its frontmatter.
func (n *Note) Body() string { return strings.TrimSpace(strings.Join(n.lines[n.body:], "")) }

// Markdown returns the lines of e as they stand in the note, marker included.
func (n *Note) Markdown(e Entry) string {
	var lines []string
	for i := e.Line - 1; i < e.end; i++ {
		lines = append(lines, dedent(n.line(i), indentOf(e.bullet)))
	}
	return strings.Join(lines, "\n")
}

// line returns line i without its ending, or "" past either end of the note.
func (n *Note) line(i int) string {
	if i < 0 || i >= len(n.lines) {
		return ""
	}
	return strings.TrimRight(n.lines[i], "\r\n")
}

// readFrontmatter adds the entry for the whole file, and takes from its
// frontmatter the defaults for the entries below.
func (p *parser) readFrontmatter(front markdown.Frontmatter) {
	fields := front.Fields()
	if len(fields) == 0 {
		return
	}
	p.body = len(slices.Collect(markdown.Lines(front.String())))
	p.Labels = slices.Concat(fields["name"], fields["title"], fields["tags"], fields["aliases"])
	p.defaults.Kind = cmp.Or(fields.First("kind", "type"), Fact)
	if fields.First("scope") == Global {
		p.defaults.Scope = Global
	}
	p.defaults.Time = parseTime(fields.First("updated", "updated_at", "date", "created", "created_at"))
	p.defaults.Expires = parseTime(fields.First("expires", "valid_until"))

	file := Entry{Meta: p.defaults, Path: p.Path, Line: 1, Form: File, end: p.body}
	file.ID = Digest(p.Path)
	file.Source = fields.First("source", "sources")
	file.Text = cmp.Or(fields.First("description", "summary", "title", "name"), strings.TrimSpace(front.Plain()))
	p.Entries = append(p.Entries, file)
}
