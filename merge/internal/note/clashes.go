package note

import "github.com/git-memory/git-memory/merge/internal/clash"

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
