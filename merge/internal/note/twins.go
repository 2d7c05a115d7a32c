package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// A linker finds twins: the same addition on both sides, which is kept once. A line
// that two additions only happen to share is no twin, since the text of both would
// be dealt out above and below it.
type linker struct {
	*merger
	names   [2]names       // by side
	inEntry map[*node]bool // the headings that are a part of an entry without a heading
}

// linkNew makes a block of each new node, and one block of twins.
func (m *merger) linkNew() {
	l := &linker{merger: m, inEntry: map[*node]bool{}}
	for s := range 2 {
		l.names[s], l.openers[s] = newNames(m.outlines[s]), m.findOpeners(s)
	}
	for first, second := range sameName(m.unlinked(0), m.unlinked(1), func(_ int, n *node) string { return definedLabel(n) }) {
		l.link(first, second)
	}
	for _, b := range m.blocks[base] {
		if b.in[0] != nil && b.in[1] != nil {
			l.linkUnder(b)
		}
	}
	for _, b := range m.blocks[base] {
		l.linkAfterCarried(b)
	}
	for s := range 2 {
		for _, n := range m.unlinked(s) {
			b := &block{inEntry: l.inEntry[n]}
			b.in[s], m.blocks[s][n.Index] = n, b
		}
	}
	l.tieOpeners()
}

// unlinked returns the nodes of side s that have no block yet.
func (m *merger) unlinked(s int) []*node {
	var nodes []*node
	for i, b := range m.blocks[s] {
		if b == nil {
			nodes = append(nodes, &m.outlines[s].Nodes[i])
		}
	}
	return nodes
}

func (m *merger) isNew(s int, n *node) bool { return n != nil && m.matches[s].ToBase[n.Index] == nil }

func (m *merger) isUnlinked(s int, n *node) bool { return n != nil && m.blocks[s][n.Index] == nil }

// link makes twins of two nodes, unless one has a block already.
func (l *linker) link(first, second *node) {
	if l.isUnlinked(0, first) && l.isUnlinked(1, second) {
		b := &block{in: [3]*node{first, second}}
		l.blocks[0][first.Index], l.blocks[1][second.Index] = b, b
		l.linkUnder(b)
	}
}

// linkUnder links the new children of a block that both sides have, from the
// surest evidence to the weakest.
func (l *linker) linkUnder(parent *block) {
	if parent.in[0].First == nil || parent.in[1].First == nil {
		return
	}
	if text, both := l.newChildren(parent, false); both {
		for first, second := range sameName(text[0], text[1], func(_ int, n *node) string { return match.Entry(n) }) {
			l.link(first, second)
		}
	}
	bothAdded := parent.in[base] == nil || len(l.blocks[base]) == 1
	if text, both := l.newChildren(parent, false); both && bothAdded {
		l.linkSameStart(readEntries(text, sharedField(text[0][0], text[1][0])))
	}
	if text, both := l.newChildren(parent, false); both {
		for _, group := range l.byIntroduction(text) {
			l.linkEntries(readEntries(group, recordField(group)), bothAdded)
		}
	}
	if headings, both := l.newChildren(parent, true); both {
		l.linkSections(parent, headings)
	}
}

// newChildren returns the unlinked headings or other nodes under parent, and whether both sides have any.
func (l *linker) newChildren(parent *block, headings bool) (nodes [2][]*node, both bool) {
	for s := range 2 {
		for n := range parent.in[s].Children() {
			if l.isUnlinked(s, n) && (n.Kind == outline.Heading) == headings && l.openers[s][n] == nil {
				nodes[s] = append(nodes[s], n)
			}
		}
		if len(nodes[s]) == 0 {
			return nodes, false
		}
	}
	return nodes, true
}

// byIntroduction groups siblings by the nearest label or paragraph above them that
// both sides have. The same line under two people's names is two additions.
func (l *linker) byIntroduction(text [2][]*node) (groups [][2][]*node) {
	indexes := map[*block]int{}
	for s, nodes := range text {
		var introduction *block
		for n := nodes[0].Parent.First; len(nodes) > 0; n = n.Next {
			if n != nodes[0] {
				if b := l.block(s, n); b != nil && b.in[1-s] != nil && (!isOneToALine(n) && n.Kind != outline.Fence || leadShape(n, "") != "") {
					introduction = b
				}
				continue
			}
			if _, known := indexes[introduction]; !known {
				indexes[introduction], groups = len(groups), append(groups, [2][]*node{})
			}
			group := &groups[indexes[introduction]]
			group[s], nodes = append(group[s], n), nodes[1:]
		}
	}
	return slices.DeleteFunc(groups, func(group [2][]*node) bool { return len(group[0]) == 0 || len(group[1]) == 0 })
}

// linkAfterCarried links what both sides added right after a block to which one of
// them gave another parent, by adding or removing a heading above it.
func (l *linker) linkAfterCarried(b *block) {
	carrier := slices.Index([]match.Shift{l.shift(0, b), l.shift(1, b)}, match.Carried)
	if carrier < 0 || b.in[1-carrier] == nil || l.shift(1-carrier, b) != match.Stayed {
		return
	}
	var text [2][]*node
	for s := range 2 {
		for n := b.in[s].Next; l.isUnlinked(s, n) && n.Kind != outline.Heading && l.openers[s][n] == nil; n = n.Next {
			text[s] = append(text[s], n)
		}
		if len(text[s]) == 0 {
			return
		}
	}
	l.linkEntries(readEntries(text, recordField(text)), false)
	for _, n := range text[carrier] {
		if twin := l.block(carrier, n); twin != nil {
			twin.adopted = true
		}
	}
}

// linkEqual links the nodes that are equal with all that is under them, and then
// those of which one only has more at its end.
func (l *linker) linkEqual(nodes [2][]*node, allowed func(first, second *node) bool) {
	for first, second := range sameName(nodes[0], nodes[1], l.wholeName) {
		if allowed(first, second) {
			l.link(first, second)
		}
	}
	for s := range 2 {
		nodes[s] = slices.DeleteFunc(nodes[s], func(n *node) bool { return !l.isUnlinked(s, n) })
	}
	for first, second := range sameName(nodes[0], nodes[1], l.lineName) {
		if l.beginAlike(first, second) && allowed(first, second) {
			l.link(first, second)
		}
	}
}

// beginAlike reports whether all that is under one node is how the other begins.
func (l *linker) beginAlike(first, second *node) bool {
	a, b := l.outlines[0].Under(first), l.outlines[1].Under(second)
	for i := range min(len(a), len(b)) {
		if l.lineName(0, &a[i]) != l.lineName(1, &b[i]) {
			return false
		}
	}
	return true
}
