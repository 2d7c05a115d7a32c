package note

import (
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// gap returns the blank lines to write between two blocks: those of a side that
// has the two next to each other, if there is one.
func (m *merger) gap(above, b *block) string {
	var adjacent [3]bool
	for v, n := range b.in {
		adjacent[v] = n != nil && m.blocks[v][n.Index-1] == above
	}
	switch {
	case adjacent[0] && adjacent[1] && adjacent[base]:
		gap, _ := diff.Pick(b.in[base].Gap, b.in[0].Gap, b.in[1].Gap)
		return gap
	case adjacent[0]:
		return b.in[0].Gap
	case adjacent[1]:
		return b.in[1].Gap
	default:
		return m.newGap(above, b)
	}
}

// newGap spaces two blocks that meet for the first time as the note spaces their like.
func (m *merger) newGap(above, b *block) string {
	upper, lower := above.node(), b.node()
	switch {
	case upper.Kind == outline.Root:
		return ""
	case lower.Kind == outline.Entry && lower.Prev != nil:
		return lower.Gap
	case lower.Kind == outline.Entry:
		return outline.Separator
	case upper.Kind == outline.Text && lower.Kind == outline.Rule:
		return "\n" // or the text would become a heading
	case upper.Kind == outline.Row && lower.Kind == outline.Row && lower.First != nil:
		return "\n" // a second table
	case upper.Kind == outline.Heading && lower.Parent.Kind == outline.Heading && lower.Parent.First.Kind == lower.Kind:
		return lower.Parent.First.Gap
	case upper.Parent.Kind == outline.Item && lower.Kind == outline.Item && lower.Continues():
		return lower.Gap
	}
	for s, n := range b.in[:2] {
		if n != nil && m.outlines[s].Nodes[n.Index-1].Kind == upper.Kind {
			return n.Gap
		}
	}
	for s, n := range above.in[:2] {
		if nodes := m.outlines[s].Nodes; n != nil && n.Index+1 < len(nodes) {
			if below := &nodes[n.Index+1]; below.Kind == lower.Kind || upper.Kind == outline.Heading {
				return below.Gap
			}
		}
	}
	switch {
	case upper.Kind != lower.Kind && lower.Continues() && lower.Prev == nil,
		upper.Kind == outline.Text && lower.Kind == outline.Item && upper.Parent.Kind == outline.Item:
		return ""
	case upper.Kind != lower.Kind:
		return "\n"
	case lower.Kind == outline.Item && upper.Continues():
		return upper.Gap
	case lower.Kind == outline.Item || lower.Kind == outline.Row:
		return ""
	case lower.Kind == outline.Text && lower.Gap == "" && upper.Gap == "" && lower.Index > 1:
		return "" // plain lines, one fact each
	default:
		return "\n"
	}
}
