package note

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// listChildren gives each parent its children, in the order of each side that has a say in it.
func (m *merger) listChildren() {
	for s := range 2 {
		for _, b := range m.blocks[s][1:] {
			own, other := m.shift(s, b), m.shift(1-s, b)
			if overruled := other >= match.Reordered && own <= match.Carried; b.gone || b.tied || overruled {
				continue
			}
			parent := m.block(s, b.in[s].Parent)
			if parent != b.parent && parent != b.rival {
				if parent = b.parent; other != match.Carried && !b.adopted {
					continue
				}
			}
			if parent.children == nil {
				parent.children = &[2][]*block{}
			}
			parent.children[s] = append(parent.children[s], b)
		}
	}
}

// children returns the blocks under parent in their merged order.
func (m *merger) children(parent *block) []*block {
	if parent.children == nil {
		return nil
	}
	woven := m.weave(parent)
	children := make([]*block, 0, len(woven))
	var add func(*block)
	add = func(b *block) {
		if b.listedUnder == parent {
			return // the sides put it in different places, and the earlier place wins
		}
		b.listedUnder = parent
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

// weave joins the two sides' orders. Old blocks fix the places, and twins only
// order what was added at one place.
func (m *merger) weave(parent *block) []*block {
	first, second := parent.children[0], parent.children[1]
	if slices.Equal(first, second) {
		return first
	}
	newestFirst := isNewestFirst(parent.in[base])
	interleave := func(a, b []*block) []*block { return m.interleave(a, b, newestFirst) }
	return diff.WeaveAround(first, second, func(b *block) bool { return b.in[base] != nil }, func(a, b []*block) []*block {
		return diff.Weave(a, b, interleave)
	})
}

// rank puts a section's own text before its subsections, and deeper headings
// before shallower ones. In any other order, one would fall under another.
func rank(b *block) int {
	n := b.node()
	if n.Kind != outline.Heading || b.inEntry {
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
