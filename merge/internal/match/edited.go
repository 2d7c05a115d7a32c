package match

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// pairEdited pairs leftover nodes with those that took their place: the ones
// that read alike, and then those that replace each other one for one.
func (m *Matching) pairEdited() {
	m.eachGap(m.pairAlike)
	m.eachGap(m.pairOneForOne)
}

// eachGap visits each run of deleted nodes with the new nodes in its place.
func (m *Matching) eachGap(visit func(old, changed []*node)) {
	for start := 1; start < len(m.ToSide); start++ {
		if m.ToSide[start] != nil {
			continue
		}
		old, changed := m.Gap(start)
		if len(changed) > 0 {
			visit(old, changed)
		}
		start += len(old)
	}
}

// Gap returns the run of deleted nodes that begins at a base index, and the new
// nodes that the side has next to the nodes around that run.
func (m *Matching) Gap(start int) (deleted, added []*node) {
	end := start
	for ; end < len(m.ToSide) && m.ToSide[end] == nil; end++ {
		deleted = append(deleted, &m.base.Nodes[end])
	}
	first := m.ToSide[start-1].Index + 1
	for i := first; i < len(m.ToBase) && m.ToBase[i] == nil; i++ {
		added = append(added, &m.side.Nodes[i])
	}
	next := len(m.ToBase)
	if end < len(m.ToSide) {
		next = m.ToSide[end].Index
	}
	if next != first+len(added) { // something moved in between
		from := next
		for m.ToBase[from-1] == nil {
			from--
		}
		for i := from; i < next; i++ {
			added = append(added, &m.side.Nodes[i])
		}
	}
	return deleted, added
}

// pairAlike takes names and parents first, since those decide about what is below them.
func (m *Matching) pairAlike(old, changed []*node) {
	names := func(nodes []*node) []*node {
		return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.IsName() })
	}
	m.pairClosest(profiles(m.base, names(old), m.ToSide, false), profiles(m.side, names(changed), m.ToBase, false), m.likeness)
	for _, parentsOnly := range []bool{true, false} {
		m.pairClosest(profiles(m.base, old, m.ToSide, parentsOnly), profiles(m.side, changed, m.ToBase, false), m.likeness)
	}
}

func (m *Matching) pairClosest(old, changed []profile, likeness func(old, changed *profile) float64) {
	for i, j := range diff.Closest(len(old), len(changed), func(i, j int) float64 { return likeness(&old[i], &changed[j]) }) {
		if j != diff.None {
			m.pair(old[i].node, changed[j].node)
		}
	}
}

type profile struct {
	*node
	words, id     string
	bag, contents diff.Bag
	placeholder   bool
}

func profiles(o *outline.Outline, nodes, partners []*node, parentsOnly bool) []profile {
	const sample = 20 // descendants: enough to recognise a section by
	var profiles []profile
	for _, n := range nodes {
		if partners[n.Index] != nil || parentsOnly && n.First == nil {
			continue
		}
		words, under := n.Words(), o.Under(n)
		profiles = append(profiles, profile{n, words, entryID(n), diff.NewBag(words), diff.NewBag(outline.Join(under[:min(sample, len(under))])), isPlaceholder(n)})
	}
	return profiles
}

func (m *Matching) likeness(old, changed *profile) float64 {
	if old.Kind != changed.Kind && (old.Kind == outline.Heading || changed.Kind == outline.Heading) {
		return 0
	}
	if old.id != "" && changed.id != "" {
		if old.id == changed.id {
			return 1
		}
		return 0
	}
	if m.isReplaced(old.node) && !old.IsName() || old.placeholder && Fills(old.node, changed.node) {
		return 0
	}
	score := old.bag.Likeness(changed.bag)
	switch {
	case old.Key == changed.Key:
		score = 1
	case diff.Extends(old.words, changed.words):
		score = max(score, diff.Alike)
	case old.First != nil && withoutDigits(old.words) == withoutDigits(changed.words):
		// Headings that differ only in digits are probably two days of a log, so their contents must be very alike.
		return old.contents.Likeness(changed.contents) - 0.25
	}
	if old.First != nil && changed.First != nil {
		contents := old.contents.Likeness(changed.contents)
		score = max(score, contents, score/2+contents)
	}
	if m.ToSide[old.Parent.Index] != changed.Parent {
		score -= 0.1
	}
	return score
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, text)
}

// pairOneForOne pairs unlike lines when as many came as went under one parent.
func (m *Matching) pairOneForOne(old, changed []*node) {
	parent := m.ToSide[old[0].Parent.Index]
	old = slices.DeleteFunc(slices.Clone(old), func(n *node) bool { return n.Parent != old[0].Parent })
	changed = slices.DeleteFunc(changed, func(n *node) bool { return n.Parent != parent || n.Kind != old[0].Kind })
	if len(old) != len(changed) {
		return
	}
	for i, n := range old {
		if n.Kind == changed[i].Kind && !m.isReplaced(n) && !Fills(n, changed[i]) && !m.lostChildren(n) && !AreOtherEntries(n, changed[i]) {
			m.pair(n, changed[i])
		}
	}
}

// lostChildren reports whether n had children, or was the label of a list, and none of that is left.
func (m *Matching) lostChildren(n *node) bool {
	last := n
	for n.IsLabel() && last.Next != nil && last.Next.Kind == outline.Item && m.ToSide[last.Index] == nil {
		last = last.Next
	}
	return last.End > n.Index+1 && !slices.ContainsFunc(m.ToSide[n.Index+1:last.End], func(n *node) bool { return n != nil })
}
