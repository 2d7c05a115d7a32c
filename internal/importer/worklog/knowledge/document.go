package knowledge

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/markdown"
)

// document is a Markdown file other than a list of insights.
type document struct {
	file
	text  string
	kind  Kind // empty when it is no decision, guide or reference
	title string
	said  said
}

func parseDocument(f file, text string) *document {
	front, body := markdown.CutFrontmatter(text)
	fields := front.Fields()
	title, kind := fields.First("title"), Kind(fields.First("type"))
	if title == "" {
		_, heading, _ := strings.Cut("\n"+body, "\n# ")
		title, _, _ = strings.Cut(heading, "\n")
	}
	d := &document{file: f, text: text, title: titleKey(title), said: saidIn(body)}
	switch folder := strings.ToLower(filepath.Base(filepath.Dir(f.path))); {
	case kind == Decision, kind == Guide, kind == Reference:
		d.kind = kind
	case folder == "decisions", folder == "adr", folder == "adrs":
		d.kind = Decision
	case folder == "guides":
		d.kind = Guide
	}
	return d
}

func renderDocument(n Note, kind Kind) string {
	paragraphs := []string{renderFrontmatter(n, kind), "# " + n.Title + "\n"}
	parts := sections(n.Text, kind)
	if kind == Decision && parts[0].body == "" && parts[1].isProse && parts[1].body != "" {
		var consequences string
		parts[0].body, parts[1].body, consequences = dealProse(n.Title, parts[1].body)
		parts[2].body = strings.TrimSpace(consequences + "\n\n" + parts[2].body)
	}
	for _, part := range parts {
		if part.heading != "" {
			paragraphs = append(paragraphs, "## "+part.heading+"\n")
		}
		if part.body != "" {
			paragraphs = append(paragraphs, part.body+"\n")
		}
	}
	return strings.Join(append(paragraphs, references(n)+syncedLine(n)), "\n")
}

func references(n Note) string {
	list := "- " + sourcePrefix + n.Source.String() + "\n"
	if n.URL != "" {
		list += "- " + n.URL + "\n"
	}
	return list
}

func syncedLine(n Note) string { return "- Synced: " + n.Synced.UTC().Format(time.DateOnly) + "\n" }

// news returns the sections that say something which the document does not.
func (d *document) news(parts []section) []section {
	return slices.DeleteFunc(slices.Clone(parts), func(part section) bool {
		if part.heading == "Steps" || d.kind == Reference && part.heading == "" { // their order is part of what they say
			return inOrder(d.text, statements(part.body))
		}
		return d.said.includes(statements(part.body))
	})
}

// update adds a dated section above the references. What the document said
// before stays, so that a reader sees how it changed.
func (d *document) update(n Note, news []section) {
	addition := "## Update " + n.revisedDay() + "\n\n"
	for _, part := range news {
		if part.heading != "" {
			addition += "### " + part.heading + "\n\n"
		}
		addition += part.body + "\n\n"
	}
	text := withUpdated(strings.TrimRight(d.text, "\n")+"\n", n.revisedDay())
	start, end := findSection(text, "## References")
	list := "## References\n\n"
	if start < end {
		list = strings.TrimRight(text[start:end], "\n") + "\n"
	} else {
		addition = "\n" + addition
	}
	if !n.Source.citedIn(list) {
		list += references(n)
	}
	if !strings.Contains(list, syncedLine(n)) {
		list += syncedLine(n)
	}
	if end < len(text) {
		list += "\n"
	}
	d.changed = true
	*d = *parseDocument(d.file, text[:start]+addition+list+text[end:])
}

// findSection locates a section with its heading. One that is missing is
// empty, and at the end of the text.
func findSection(text, heading string) (start, end int) {
	var open markdown.Tracker
	start = len(text)
	for line := range strings.Lines(text) {
		if level, _ := markdown.Heading(line); !open.Code(line) && level == 2 {
			if start < end {
				break
			}
			if strings.TrimSpace(line) == heading {
				start = end
			}
		}
		end += len(line)
	}
	return start, end
}

// embed makes text fit below a second-level heading: its own headings sink
// beneath that level, and a code block left open is closed. A quoted conflict
// marker is escaped, since no commit may hold one.
func embed(text string) (embedded string, endsInCode bool) {
	var open markdown.Tracker
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		endsInCode = open.Code(line)
		if level, title := markdown.Heading(line); !endsInCode && level <= 2 && title != "" {
			lines[i] = "###" + line[level:]
		} else if !endsInCode && strings.HasPrefix(line, "<<<<<<<") {
			lines[i] = `\` + line
		}
	}
	if open != "" {
		lines = append(lines, string(open))
	}
	return strings.Join(lines, "\n"), endsInCode
}
