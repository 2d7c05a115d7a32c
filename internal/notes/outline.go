package notes

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
)

// An outline is what the next entry stands under, outermost first.
type outline []ancestor

// An ancestor is a heading, label, list item or table header that later entries sit under.
type ancestor struct {
	depth   int
	text    string
	isLabel bool
}

// What can stand over an entry at one indent, outermost first.
const (
	nameRank  = iota // a bold line: "**Ana**"
	labelRank        // any other line that introduces a list: "Allergies:"
	blockRank        // a list item, or a table's header
	ranks
)

// A heading's depth is its level.
const deepestHeading = 6

// depthOf places any other line in the outline.
func depthOf(line string, rank int) int { return deepestHeading + 1 + ranks*indentOf(line) + rank }

func (o *outline) leave(depth int) {
	for len(*o) > 0 && (*o)[len(*o)-1].depth >= depth {
		*o = (*o)[:len(*o)-1]
	}
}

func (o *outline) enter(a ancestor) {
	// Whoever reads Headings does so once for each entry. The digest keeps two long ones apart.
	const longest = 1000 // bytes
	if len(a.text) > longest {
		a.text = strings.ToValidUTF8(a.text[:longest], "") + " " + Digest(a.text)
	}
	o.leave(a.depth)
	*o = append(*o, a)
}

func (o outline) isTooDeep() bool {
	headings := slices.IndexFunc(o, func(a ancestor) bool { return a.depth > deepestHeading })
	return headings >= 0 && len(o)-headings > maxNesting
}

// over returns the Headings of an entry. Labels are for list items alone.
func (o outline) over(form Form) (headings []string) {
	headings = slices.Grow(headings, len(o))
	for _, a := range o {
		if form == Item || !a.isLabel {
			headings = append(headings, a.text)
		}
	}
	return headings
}

// readLabels enters the lines of a paragraph that do a heading's job for the lists below.
func (p *parser) readLabels(e Entry) {
	first, label := p.line(e.Line-1), e.Text
	if name, rest, _ := strings.Cut(e.Text, "\n"); isBold(name) && !endsInColon(name) {
		p.outline.enter(ancestor{depthOf(first, nameRank), strings.TrimSpace(name), true})
		label = strings.TrimSpace(rest)
	}
	if next := p.skip(e.end, markdown.IsBlank); isLabel(label) && bulletOf(p.line(next)) != "" {
		p.outline.enter(ancestor{depthOf(first, labelRank), label, true})
	}
}

func isLabel(paragraph string) bool {
	const longest = 60 // characters
	last := paragraph[strings.LastIndexByte(paragraph, '\n')+1:]
	isShort := utf8.RuneCountInString(paragraph) <= longest && !strings.HasPrefix(paragraph, "<") // HTML is layout
	return paragraph != "" && (isShort || isBold(last) || endsInColon(last))
}

func isBold(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") || strings.HasPrefix(line, "__") && strings.HasSuffix(line, "__")
}

func endsInColon(line string) bool {
	line = strings.TrimRight(line, "*_ \t")
	return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
}

// IsLabel reports whether e only names what follows it, as "**Ana**" and "Allergies:" do.
func (e Entry) IsLabel() bool {
	const longestName = 3 // words
	isLine := e.Form == Paragraph && !e.Marked && !strings.Contains(e.Text, "\n")
	return isLine && (endsInColon(e.Text) || isBold(e.Text) && len(strings.Fields(e.Text)) <= longestName)
}
