package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// keepUnderLabel binds an item that side s added to the end of its list, if the other
// side has split that list with a label of its own, such as "**Allergic to**".
func (m *merger) keepUnderLabel(s int, b *block) bool {
	n, other := b.in[s], 1-s
	prev := m.block(s, n.Prev)
	if !m.addedLabel[other] || n.Kind != outline.Item || prev == nil || prev.in[other] == nil {
		return false
	}
	if next := m.nextOld(s, n); next != nil && next.in[s].Continues() {
		return false // between two items, it goes where they went
	}
	own, theirs := m.block(s, labelAbove(n)), m.block(other, labelAbove(prev.in[other]))
	if own == nil || own.in[other] == nil || theirs == nil || !theirs.addedOnlyBy(other) {
		return false
	}
	last := own.in[other]
	for last.Next != nil && last.Next.Kind == outline.Item {
		last = last.Next
	}
	anchor := m.block(other, last)
	anchor.after, b.tied = append(anchor.after, b), true
	return true
}

// labelAbove returns the label that introduces the list of item n, or nil.
func labelAbove(n *node) *node {
	for n != nil && n.Kind == outline.Item {
		n = n.Prev
	}
	if n == nil || !isLabel(n) {
		return nil
	}
	return n
}

func (m *merger) noteAddedLabels() {
	for s := range 2 {
		m.addedLabel[s] = slices.ContainsFunc(m.blocks[s], func(b *block) bool {
			return b.addedOnlyBy(s) && b.in[s].Kind == outline.Text && isLabel(b.in[s])
		})
	}
}
