package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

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
