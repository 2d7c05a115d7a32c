package note

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// children returns the blocks under parent in their merged order.
func (m *merger) children(parent *block) []*block {
	first, second := m.childrenOn(0, parent), m.childrenOn(1, parent)
	if len(first)+len(second) == 0 {
		return nil
	}
	woven := first
	if !slices.Equal(first, second) {
		newestFirst := isNewestFirst(parent.in[base])
		woven = diff.Weave(first, second, func(a, b []*block) []*block { return m.interleave(a, b, newestFirst) })
	}
	children := make([]*block, 0, len(woven))
	var add func(*block)
	add = func(b *block) {
		if b.listedUnder == parent {
			return // the sides put it in different places, and the earlier place wins
		}
		b.listedUnder = parent
		for _, tied := range b.before {
			add(tied)
		}
		if !b.gone {
			children = append(children, b)
		}
		for _, tied := range b.after {
			add(tied)
		}
	}
	for _, b := range woven {
		add(b)
	}
	byRank := func(a, b *block) int { return rank(a) - rank(b) }
	if !slices.IsSortedFunc(children, byRank) {
		slices.SortStableFunc(children, byRank)
	}
	return children
}

// childrenOn returns the children that are to be placed in the order of side s.
func (m *merger) childrenOn(s int, parent *block) []*block {
	if parent.in[s] == nil {
		return nil
	}
	var children []*block
	for n := range parent.in[s].Children() {
		b := m.block(s, n)
		overruled := m.shift(1-s, b) == match.Reordered && m.shift(s, b) == match.Stayed
		if !b.gone && !b.tied && !overruled && (b.parent == parent || b.rival == parent) {
			children = append(children, b)
		}
	}
	return children
}

// rank puts a section's own text before its subsections, and deeper headings
// before shallower ones. In any other order, one would fall under another.
func rank(b *block) int {
	n := b.node()
	if n.Kind != outline.Heading {
		return 0
	}
	if b.in[base] != nil && b.in[1] != nil && n.Depth == b.in[base].Depth {
		n = b.in[1]
	}
	return 7 - n.Depth
}

// isNewestFirst reports whether the dated children of parent run backwards in time.
func isNewestFirst(parent *node) bool {
	if parent == nil {
		return false
	}
	var first, last *node
	for n := range parent.Children() {
		if isDated(n) {
			first, last = cmp.Or(first, n), n
		}
	}
	return first != nil && diff.CompareNatural(dateOf(first), dateOf(last)) > 0
}
