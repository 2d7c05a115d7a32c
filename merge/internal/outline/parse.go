package outline

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// Separator stands between the entries of a Hermes memory.
const Separator = markdown.Separator + "\n"

type parser struct {
	Outline
	lines  []string
	line   int // the next one to read
	offset int // where it starts in source
	gap    int // where the last node ended

	open     []*Node // the last node and its ancestors
	unclosed map[byte]int
	whole    map[int]int
}

// Parse reads a note in which every line ends in \n.
func Parse(text string) *Outline { return parse(text, nil) }

// parse takes as one node each paragraph in whole, which maps its first line to its line count.
func parse(text string, whole map[int]int) *Outline {
	p := newParser(text)
	p.whole = whole
	for p.skip(markdown.IsBlank) {
		p.block()
	}
	return p.finish()
}

// ParseEntries reads a note as entries between Separator lines.
func ParseEntries(text string) *Outline {
	p := newParser(text)
	for p.skip(func(line string) bool { return markdown.IsBlank(line) || markdown.IsSeparator(line) }) {
		rest := p.lines[p.line:]
		count := slices.IndexFunc(rest, markdown.IsSeparator)
		if count < 0 {
			count = len(rest)
		}
		for markdown.IsBlank(rest[count-1]) {
			count--
		}
		p.add(p.Root(), Entry, 0, count)
	}
	return p.finish()
}

// HasEntries reports whether a Separator line occurs outside fenced blocks.
func HasEntries(text string) bool {
	return strings.Contains(text, markdown.Separator) &&
		slices.ContainsFunc(Parse(text).Nodes, func(n Node) bool { return markdown.IsSeparator(n.Text) })
}

func newParser(text string) *parser {
	p := &parser{Outline: Outline{source: text}, lines: lines.Split(text), unclosed: map[byte]int{}}
	p.Nodes = make([]Node, 1, len(p.lines)+1) // never grows, so pointers into it hold
	p.open = []*Node{p.Root()}
	return p
}

func (p *parser) finish() *Outline {
	p.Tail = p.source[p.gap:]
	p.seal()
	return &p.Outline
}

// skip passes over lines that belong to a gap, and reports whether any line is left.
func (p *parser) skip(inGap func(string) bool) bool {
	for p.line < len(p.lines) && inGap(p.lines[p.line]) {
		p.advance()
	}
	return p.line < len(p.lines)
}

func (p *parser) advance() {
	p.offset += len(p.lines[p.line])
	p.line++
}

func (p *parser) block() {
	line, next := p.lines[p.line], ""
	if p.line+1 < len(p.lines) {
		next = p.lines[p.line+1]
	}
	indent, text := markdown.Column(line), strings.TrimSpace(line)
	last, attached := p.open[len(p.open)-1], p.gap == p.offset
	parent := p.innermost(func(n *Node) bool { return n.Kind <= Heading || n.Kind == Item && indent >= n.Depth+2 })
	level, _ := markdown.Heading(text)
	mayHead := parent.Kind != Item && indent < 4

	switch fenced := p.fenceLength(); {
	case fenced > 0:
		p.add(parent, Fence, indent, fenced)
	case mayHead && level > 0:
		p.addHeading(level, 1)
	case markdown.IsRule(text):
		p.add(parent, Rule, indent, 1)
	case markdown.Bullet(text) != "":
		p.add(parent, Item, indent, max(1, p.whole[p.line]))
	case attached && last.Kind == Row && strings.Contains(text, "|"):
		if last.Parent.Kind == Row {
			parent = last.Parent
		} else if markdown.IsDelimiterRow(text) {
			parent = last
		}
		p.add(parent, Row, indent, 1)
	case markdown.IsRow(text) || strings.Contains(text, "|") && markdown.IsDelimiterRow(next):
		p.add(parent, Row, indent, 1)
	case mayHead && (!attached || last.Kind <= Heading) && markdown.Underlined(text, next) > 0:
		p.addHeading(markdown.Underlined(text, next), 2)
	default:
		p.add(parent, Text, indent, max(1, p.whole[p.line]))
	}
}

// innermost returns the deepest open node that can hold the next one.
func (p *parser) innermost(holds func(*Node) bool) *Node {
	for _, n := range slices.Backward(p.open) {
		if holds(n) {
			return n
		}
	}
	return p.Root()
}

func (p *parser) addHeading(level, lineCount int) {
	p.add(p.innermost(func(n *Node) bool { return n.Kind == Heading && n.Depth < level }), Heading, level, lineCount)
}

func (p *parser) add(parent *Node, kind Kind, depth, lineCount int) {
	start, index := p.offset, len(p.Nodes)
	p.Nodes = p.Nodes[:index+1]
	n := &p.Nodes[index]
	n.Kind, n.Depth, n.Parent, n.Index, n.Line = kind, depth, parent, index, p.line
	for range lineCount {
		p.advance()
	}
	n.Gap, n.Text, p.gap = p.source[p.gap:start], p.source[start:p.offset], p.offset

	for p.open[len(p.open)-1] != parent {
		n.Prev, p.open = p.open[len(p.open)-1], p.open[:len(p.open)-1]
	}
	p.open = append(p.open, n)
	if n.Prev == nil {
		parent.First = n
	} else {
		n.Prev.Next = n
	}
}

// fenceLength returns the lines of the fenced block that starts here, or 0. A
// fence that is never closed is taken for a slip, and swallows nothing.
func (p *parser) fenceLength() int {
	text := strings.TrimSpace(p.lines[p.line])
	bullet := strings.TrimSpace(markdown.Bullet(text))
	opening := markdown.Opening(text[len(bullet):])
	if opening == "" {
		return 0
	}
	if shortest, known := p.unclosed[opening[0]]; known && len(opening) >= shortest {
		return 0
	}
	deepest := markdown.Column(p.lines[p.line]) + len(bullet) + 3
	for i, line := range p.lines[p.line+1:] {
		if markdown.Closes(line, opening) && markdown.Column(line) <= deepest {
			return i + 2
		}
	}
	p.unclosed[opening[0]] = len(opening)
	return 0
}
