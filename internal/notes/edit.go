package notes

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// Format returns the list item that stores text with its marker.
func Format(meta Meta, text string) string { return format("- ", meta, text) }

func format(bullet string, meta Meta, text string) string {
	lines := strings.Split(escape(text), "\n")
	if len(lines) == 1 {
		return bullet + lines[0] + " " + meta.marker()
	}
	lines = append(lines, meta.marker())
	pad := markdown.Indent(bullet) + strings.Repeat(" ", len(bullet)-indentOf(bullet))
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = pad + lines[i]
		}
	}
	return bullet + strings.Join(lines, "\n")
}

// Append returns the note with items added at the end of the section under
// heading, which is made if it is missing. With no heading they end the note.
func (n *Note) Append(heading string, items ...string) []byte {
	if slices.ContainsFunc(n.lines, func(line string) bool { return indentOf(line) == 0 && markdown.IsSeparator(line) }) {
		end := n.trimBlank(len(n.lines))
		return n.splice(end, end, markdown.Separator+"\n"+strings.Join(items, "\n"+markdown.Separator+"\n"))
	}
	block := strings.Join(items, "\n")
	end := len(n.lines)
	switch at := slices.IndexFunc(n.sections, func(s section) bool { return s.title == heading }); {
	case heading == "":
	case at < 0:
		block = "## " + heading + "\n\n" + block
	case at+1 < len(n.sections):
		end = n.sections[at+1].line
	}
	end = n.trimBlank(end)
	continuesList := slices.ContainsFunc(n.Entries, func(e Entry) bool { return e.end == end && e.Form == Item })
	if end > 0 && (!continuesList || bulletOf(block) == "") {
		block = "\n" + block
	}
	return n.splice(end, end, block)
}

// SectionOf returns the heading that e stands under, or "".
func (n *Note) SectionOf(e Entry) (heading string) {
	for _, s := range n.sections {
		if s.line < e.Line-1 {
			heading = s.title
		}
	}
	return heading
}

// trimBlank moves end up past blank lines.
func (n *Note) trimBlank(end int) int {
	for end > 0 && markdown.IsBlank(n.line(end-1)) {
		end--
	}
	return end
}

// Replace returns the note with text in the place of e, which keeps its bullet
// and indent. For a File entry, text becomes the body under the frontmatter.
func (n *Note) Replace(e Entry, meta Meta, text string) []byte {
	if e.Form == File {
		return n.splice(n.body, len(n.lines), "\n"+escape(text))
	}
	return n.splice(e.Line-1, e.end, e.rewritten(meta, text))
}

func (e Entry) rewritten(meta Meta, text string) string {
	staysProse := e.Form == Paragraph && !strings.Contains(text, "\n") && !opensBlock(text)
	if e.Form == Item || staysProse {
		return format(e.bullet, meta, text)
	}
	return Format(meta, text)
}

// Remove returns the note without the entries. Items nested in one of them
// take its place in the list.
func (n *Note) Remove(entries ...Entry) []byte {
	lines := slices.Clone(n.lines) // a removed line becomes ""
	for _, e := range entries {
		clear(lines[e.Line-1 : e.end])
		if e.Form != Item {
			continue
		}
		nested := lines[e.end:n.nestedEnd(e)]
		for i, line := range nested {
			nested[i] = dedent(line, len(e.bullet)-indentOf(e.bullet))
		}
	}
	return []byte(n.bom + closeGaps(lines))
}

// closeGaps joins lines, and drops the blank line or separator that a removal
// would leave doubled or dangling.
func closeGaps(lines []string) string {
	var kept []string
	afterRemoval := false
	for _, line := range lines {
		if line == "" {
			afterRemoval = true
			continue
		}
		gap := strings.TrimSpace(line)
		doubled := len(kept) == 0 || strings.TrimSpace(kept[len(kept)-1]) == gap
		if !afterRemoval || !doubled || gap != "" && gap != markdown.Separator {
			kept = append(kept, line)
		}
		afterRemoval = false
	}
	if last := len(kept) - 1; afterRemoval && last >= 0 && markdown.IsSeparator(kept[last]) {
		kept = kept[:last]
	}
	return strings.Join(kept, "")
}

// HasNested reports whether other entries are nested in e.
func (n *Note) HasNested(e Entry) bool { return n.nestedEnd(e) > e.end }

func (n *Note) nestedEnd(e Entry) int {
	end := e.end
	for i := end; i < len(n.lines); i++ {
		if line := n.line(i); markdown.IsBlank(line) {
			continue
		} else if indentOf(line) <= indentOf(e.bullet) {
			break
		}
		end = i + 1
	}
	return end
}

// splice returns the note with block in the place of lines start to end, in
// the note's own line ending.
func (n *Note) splice(start, end int, block string) []byte {
	ending := n.ending()
	before := strings.Join(n.lines[:start], "")
	if before != "" && !strings.HasSuffix(before, ending[len(ending)-1:]) {
		before += ending
	}
	return []byte(n.bom + before + strings.ReplaceAll(block+"\n", "\n", ending) + strings.Join(n.lines[end:], ""))
}

func (n *Note) ending() string {
	switch {
	case len(n.lines) > 0 && strings.HasSuffix(n.lines[0], "\r\n"):
		return "\r\n"
	case len(n.lines) > 1 && strings.HasSuffix(n.lines[0], "\r"):
		return "\r"
	}
	return "\n"
}

// Tidy returns text as an entry stores it: with Unix line endings, no space at
// the end of a line, and no bullet before a single line.
func Tidy(text string) string {
	lines := strings.Split(markdown.WithLF(markdown.Decode([]byte(text))), "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " \t"); markdown.IsBlank(line) {
			lines[i] = ""
		}
	}
	text = strings.TrimSpace(strings.Join(lines, "\n"))
	if !strings.Contains(text, "\n") && (strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ")) {
		return strings.TrimSpace(text[len("- "):])
	}
	return text
}
