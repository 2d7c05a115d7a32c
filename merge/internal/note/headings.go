package note

import (
	"slices"
	"strings"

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
	endEntries := func(first, second *node) bool {
		return l.endsOwnEntry(0, first, repeated[first.Key]) && l.endsOwnEntry(1, second, repeated[first.Key])
	}
	for first, second := range sameName(headings[0], headings[1], l.lineName) {
		if !repeated[first.Key] && !endEntries(first, second) {
			l.link(first, second)
		} else if l.followsOwnName(0, first) && l.followsOwnName(1, second) {
			l.inEntry[first], l.inEntry[second] = true, true
		}
	}
	// Of several equal sections, the twin is the one that follows the same section.
	for _, first := range headings[0] {
		if above := l.block(0, first.Prev); above != nil && above.in[1] != nil {
			if second := above.in[1].Next; second != nil && l.wholeName(0, first) == l.wholeName(1, second) {
				l.link(first, second)
			}
		}
	}
	l.linkEqual(headings, func(first, second *node) bool {
		return !endEntries(first, second) || l.rareBytes(0, first.Index, first.End) >= outline.BeyondChance
	})
}

// endsOwnEntry reports whether a heading is a part of the entry above it, which only side s added.
func (l *linker) endsOwnEntry(s int, heading *node, isRepeated bool) bool {
	above := &l.outlines[s].Nodes[heading.Index-1]
	switch {
	case isDated(heading) || !l.isUnlinked(s, above) && !l.isUnlinked(s, heading.Prev):
		return false
	case l.isUnlinked(s, above) && (above.Kind == outline.Heading || sumsUp(heading)), l.followsOwnName(s, heading):
		return true
	}
	return l.isUnlinked(s, heading.Prev) && heading.Prev.Kind == outline.Heading && (isRepeated || isDated(heading.Prev))
}

// followsOwnName reports whether the text right above a heading is side s's own, and has a name or label in it.
func (l *linker) followsOwnName(s int, heading *node) bool {
	for n := heading.Prev; l.isUnlinked(s, n) && n.Kind != outline.Heading; n = n.Prev {
		if n.IsName() || n.IsLabel() && n.Next == heading {
			return true
		}
	}
	return false
}

// sumsUp reports whether a heading speaks of the text above it.
func sumsUp(heading *node) bool {
	return slices.Contains([]string{"summary", "result", "results", "outcome", "conclusion", "总结", "小结", "结果"}, strings.ToLower(heading.Words()))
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
