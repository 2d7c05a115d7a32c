package note

import (
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

func (m *merger) clash(b *block, reason string) { m.report(b, reason, m.passages(b)) }

func (m *merger) report(b *block, reason string, sides [2]clash.Passage) {
	found := clash.Clash{Reason: reason, Sides: sides}
	if n := b.in[base]; n != nil {
		found.Base = n.Text
	}
	m.clashes, m.disputed = append(m.clashes, found), append(m.disputed, b)
}

func (m *merger) passages(b *block) (sides [2]clash.Passage) {
	for s, n := range b.in[:2] {
		if n != nil {
			sides[s] = clash.Passage{Line: n.Line, Text: n.Text}
		} else {
			sides[s].Line = m.lineNear(b, s)
		}
	}
	return sides
}

// lineNear returns where a block would be on a side that lacks it.
func (m *merger) lineNear(b *block, s int) int {
	const reach = 1000 // keeps a huge deletion with many clashes linear
	v := 1 - s
	if b.in[v] == nil {
		v = base
	}
	for i := b.in[v].Index - 1; i > max(0, b.in[v].Index-reach); i-- {
		if above := m.blocks[v][i].in[s]; above != nil {
			return above.Line + 1
		}
	}
	return 0
}

// favorFirst decides each clash over a block's existence or place the way side
// 0 has it. A block whose text clashed has that side's text already.
func (m *merger) favorFirst() {
	for _, b := range m.disputed {
		switch {
		case b.addedOnlyBy(1):
			b.gone = true
		case b.gone && b.in[0] != nil:
			m.restore(b)
		case b.addedOnlyBy(0) && b.deletedEntry != nil && m.deletedNeighbor(0, b.in[0]).gone:
			m.restore(m.deletedNeighbor(0, b.in[0]))
		}
	}
	for _, b := range m.blocks[1] {
		if b.addedOnlyBy(1) && !b.tied && b.parent.gone {
			b.gone = true
		}
	}
	for _, b := range m.blocks[0][1:] {
		if !b.gone && !b.tied && (b.parent.gone || b.rival != nil && b.rival.gone) {
			if b.parent, b.rival = m.block(0, b.in[0].Parent), nil; b.parent.gone {
				m.restore(b.parent)
			}
		}
	}
}

// restore takes back side 1's deletion of b, with the section, item or
// paragraph that was deleted around it.
func (m *merger) restore(b *block) {
	deleted := func(n *node) bool { return m.block(0, n).gone }
	first := b.in[0]
	for deleted(first.Parent) {
		first = first.Parent
	}
	last := first
	inEntry := func(n *node) bool {
		return n != nil && b.deletedEntry != nil && m.block(0, n).deletedEntry == b.deletedEntry
	}
	for inEntry(first.Prev) || first.Kind == outline.Text && first.Continues() && first.Prev != nil && deleted(first.Prev) {
		first = first.Prev
	}
	for inEntry(last.Next) || last.Kind == outline.Text && last.Next.Continues() && (deleted(last.Next) || m.isNew(0, last.Next)) {
		last = last.Next
	}
	for _, b := range m.blocks[0][first.Index:last.End] {
		if n := b.in[0]; b.gone {
			b.gone, b.text, b.parent = false, n.Text, m.block(0, n.Parent)
		} else if m.shift(1, b) == match.Carried {
			b.parent, b.rival = m.block(0, n.Parent), nil
		}
	}
}
