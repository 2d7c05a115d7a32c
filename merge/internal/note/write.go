package note

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

type writer struct {
	*merger
	out  strings.Builder
	last *block
}

// write returns the merged text, or else a block that has no place in it: blocks
// that the sides each moved under the other are not reached from the root.
func (m *merger) write() (text string, unplaced *block) {
	root := m.blocks[base][0]
	w := &writer{merger: m, last: root}
	w.out.Grow(max(m.outlines[0].Size(), m.outlines[1].Size()) * 9 / 8)
	m.listChildren()
	w.writeChildren(root)
	for _, blocks := range m.blocks[:2] {
		for _, b := range blocks[1:] {
			if !b.gone && !b.written && b.node().Kind != outline.Rule {
				return "", b
			}
		}
	}
	tail, _ := diff.Pick(m.outlines[base].Tail, m.outlines[0].Tail, m.outlines[1].Tail)
	w.out.WriteString(tail)
	return w.out.String(), nil
}

func (w *writer) writeChildren(parent *block) {
	var sibling *block
	children := w.children(parent)
	oldItem := slices.IndexFunc(children, func(b *block) bool { return b.in[base] != nil && b.node().Kind == outline.Item })
	for _, b := range children {
		if b.rival != nil && !b.visited {
			b.visited = true
			continue
		}
		for _, opener := range b.openers {
			w.writeBlock(opener)
		}
		if b.in[base] == nil {
			if oldItem >= 0 {
				b.text = inLineWith(b, children[oldItem])
			}
			b.text = reindented(b, parent, sibling)
		}
		w.writeBlock(b)
		w.writeChildren(b)
		sibling = b
	}
}

func (w *writer) writeBlock(b *block) {
	w.out.WriteString(w.gap(w.last, b))
	w.out.WriteString(b.text)
	b.written, w.last = true, b
}

// inLineWith returns the text of a new item, indented as an old one is now if its side had the two in line.
func inLineWith(b, old *block) string {
	for s, n := range b.in[:2] {
		wasInLine := n != nil && old.in[s] != nil && old.in[s].Parent == n.Parent && old.in[s].Depth == n.Depth
		if wasInLine && n.Kind == outline.Item && markdown.Column(old.text) != n.Depth {
			return indented(b.text, markdown.Indent(old.text))
		}
	}
	return b.text
}

// reindented returns the text of a new block, shifted only if it would otherwise
// fall out of its parent, or into the item above, which the other side indented anew.
func reindented(b, parent, sibling *block) string {
	if b.node().Kind == outline.Heading {
		return b.text
	}
	column := markdown.Column(b.text)
	var want string
	isItem := func(b *block) bool {
		return b != nil && b.node().Kind != outline.Entry && markdown.Bullet(b.text) != "" && !markdown.IsRule(b.text)
	}
	switch outside := isItem(parent) && column < markdown.Column(parent.text)+2; {
	case isItem(sibling) && (outside || column >= markdown.Column(sibling.text)+2):
		want = markdown.Indent(sibling.text)
	case outside:
		prefix, _ := outline.CutPrefix(outline.Item, parent.text)
		want = prefix.Indent + strings.Repeat(" ", max(2, len(prefix.Marker)))
	default:
		return b.text
	}
	return indented(b.text, want)
}

// indented shifts all lines of text, so that the first has the given indentation.
func indented(text, indent string) string {
	old := markdown.Indent(text)
	if old == indent {
		return text
	}
	var shifted strings.Builder
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, old); ok && line != "\n" {
			line = indent + rest
		}
		shifted.WriteString(line)
	}
	return shifted.String()
}
