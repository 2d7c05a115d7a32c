package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// follow sends a block that side s added after a neighbour that the other side took
// elsewhere, if it belongs with that neighbour more than under its own parent.
func (m *merger) follow(s int, b *block) bool {
	n := b.in[s]
	dissolved := b.parent.gone && m.lostOnlyItself(b.parent, 1-s)
	if b.parent.gone && !dissolved {
		return false
	}
	prev := m.block(s, n.Prev)
	sameClass := prev != nil && (n.Kind == outline.Heading) == (n.Prev.Kind == outline.Heading)
	switch namesake := m.block(1-s, m.matches[1-s].Namesakes[b.parent.in[base]]); {
	case prev == nil && namesake != nil && namesake.in[base] == nil && n.Kind != outline.Heading:
		// It was written right below the heading, and so above the line at which the other side renamed the rest.
		b.parent, b.adopted = namesake, true
	case prev != nil && (prev.tied || prev.adopted) && (dissolved || sameClass && m.openers[s][n.Prev] == nil),
		m.takenAway(s, prev) && (dissolved || sameClass && m.belongsWith(s, n, prev)):
		if prev.adopted || m.shift(1-s, prev) == match.Carried {
			b.parent, b.adopted = prev.parent, true
		} else {
			prev.after, b.tied = append(prev.after, b), true
		}
	case dissolved || n.Kind != outline.Heading && (prev != nil && prev.gone || prev == nil && n.Parent.Kind == outline.Root):
		// What stood above it was removed, or a note without headings was given a title.
		if next := m.nextOld(s, n); m.takenAway(s, next) && m.shift(1-s, next) == match.Carried {
			b.parent, b.adopted = next.parent, true
		}
	}
	return b.tied || b.adopted
}

// lostOnlyItself reports whether side s removed a heading or item but left most
// of its children where they were.
func (m *merger) lostOnlyItself(parent *block, s int) bool {
	if balance, known := m.balances[parent]; known {
		return balance > 0
	}
	balance := 0
	for child := range parent.in[base].Children() {
		if m.shift(s, m.block(base, child)) == match.Carried {
			balance++
		} else {
			balance--
		}
	}
	m.balances[parent] = balance
	return balance > 0
}

// takenAway reports whether side s left b alone and the other side displaced it.
func (m *merger) takenAway(s int, b *block) bool {
	return m.shift(1-s, b) != match.Stayed && m.shift(s, b) == match.Stayed && !b.gone
}

func (m *merger) nextOld(s int, n *node) *block {
	return m.block(s, m.nextOlds[s].find(n, func(n *node) bool { return !m.isNew(s, n) }))
}

// belongsWith reports whether n, which side s added after prev, goes where prev went.
func (m *merger) belongsWith(s int, n *node, prev *block) bool {
	other, next := 1-s, m.nextOld(s, n)
	between := m.takenAway(s, next) && next.in[other].Prev == prev.in[other]
	switch shift := m.shift(other, prev); {
	case shift == match.Carried:
		// The other side may have put a heading such as "Done" above the last items. A new last item
		// stays out of it, unless its own heading is gone or holds the new one.
		own := m.block(s, n.Parent).in[other]
		if n.Kind != outline.Item || n.Parent.Kind == outline.Root || own == nil || m.takenAway(s, next) && m.shift(other, next) == match.Carried {
			return true
		}
		isSubsection := own.Index < prev.in[other].Index && prev.in[other].Index < own.End
		return own.Kind == outline.Heading && (isSubsection || own.Key != n.Parent.Key)
	case !n.Continues():
		return false
	case between && shift == match.Reordered:
		return true
	default:
		// A whole paragraph moved, or a whole list with the line that introduces it.
		isLeft := func(n *node) bool { return !m.isNew(s, n) && !m.takenAway(s, m.block(s, n)) }
		head := m.firstMoved[s].find(n.Prev, func(n *node) bool { return isLeft(n) || n.Prev == nil || !n.Continues() && n.Gap != "" })
		return !isLeft(head) && (shift == match.Reordered || head.Kind == outline.Text)
	}
}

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
	if n == nil || !isLead(n) {
		return nil
	}
	return n
}

func (m *merger) noteAddedLabels() {
	for s := range 2 {
		m.addedLabel[s] = slices.ContainsFunc(m.blocks[s], func(b *block) bool {
			return b.addedOnlyBy(s) && isLead(b.in[s])
		})
	}
}
