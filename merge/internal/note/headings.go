package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// linkSections joins two sections under a heading that both sides added, unless
// it is one that each entry of a log has.
func (l *linker) linkSections(parent *block, headings [2][]*node) {
	repeated := map[uint64]bool{}
	for _, version := range parent.in[:2] {
		seen := map[uint64]bool{}
		for n := range version.Children() {
			if n.Kind == outline.Heading {
				repeated[n.Key], seen[n.Key] = repeated[n.Key] || seen[n.Key], true
			}
		}
	}
	// A heading such as "Summary" belongs to the entry above it, if each side added its own.
	isOwn := func(s int, n *node) bool { return l.isUnlinked(s, n) && n.Kind == outline.Heading }
	followsTitle := func(s int, n *node) bool {
		above := &l.outlines[s].Nodes[n.Index-1]
		return isOwn(s, above) || l.isUnlinked(s, above) && above.IsLabel()
	}
	endEntries := func(first, second *node) bool {
		followEntries := isOwn(0, first.Prev) && isOwn(1, second.Prev) && (repeated[first.Key] || isDated(first.Prev) && isDated(second.Prev))
		return !isDated(first) && (followEntries || followsTitle(0, first) && followsTitle(1, second))
	}
	for first, second := range sameName(headings[0], headings[1], l.lineName) {
		if !repeated[first.Key] && !endEntries(first, second) {
			l.link(first, second)
		}
	}
	l.linkEqual(headings, func(first, second *node) bool {
		return !endEntries(first, second) || l.rareBytes(0, first.Index, first.End) >= outline.BeyondChance
	})
}

// findOpeners finds the rules and anchors that side s added above a new heading,
// and that go where it goes. In a note whose entries end in a rule instead, the
// rule stays with its section.
func (m *merger) findOpeners(s int) map[*node]*node {
	const most = 4
	openers, opened := map[*node]*node{}, map[*node]bool{}
	nodes := m.outlines[s].Nodes
	for _, heading := range m.unlinked(s) {
		if heading.Kind != outline.Heading {
			continue
		}
		for i := heading.Index - 1; i >= heading.Index-most && m.isNew(s, &nodes[i]) && mayOpenSection(&nodes[i]); i-- {
			if parent := nodes[i].Parent; !m.isNew(s, parent) || opened[parent] {
				openers[&nodes[i]], opened[heading] = heading, true
			}
		}
		opened[heading] = opened[heading] || opened[heading.Parent]
	}
	return openers
}

// tieOpeners hands each opener to its heading. Twins keep an equal one once.
func (l *linker) tieOpeners() {
	for s := range 2 {
		for _, b := range l.blocks[s] {
			heading := l.block(s, l.openers[s][b.in[s]])
			if heading == nil {
				continue
			}
			b.tied = true
			isTwin := func(other *block) bool { return other.in[s] == nil && other.node().Key == b.in[s].Key }
			if i := slices.IndexFunc(heading.openers, isTwin); i >= 0 {
				heading.openers[i].in[s], l.blocks[s][b.in[s].Index] = b.in[s], heading.openers[i]
			} else {
				heading.openers = append(heading.openers, b)
			}
		}
	}
}
