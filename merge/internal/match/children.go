package match

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// pairChildren pairs the children that kept their words or their contents.
func (m *Matching) pairChildren(oldParent, changedParent *node) {
	old, changed := unpaired(oldParent, m.ToSide), unpaired(changedParent, m.ToBase)
	if len(old) == 0 || len(changed) == 0 {
		return
	}
	oldNames, changedNames := names(old, changed)
	isOld := sync.OnceValue(func() map[uint64]bool { return keySet(old) })
	for i, j := range align(old, changed, oldNames, changedNames) {
		if j != diff.None {
			m.pair(old[i], m.successor(old[i], changed[j], isOld))
		}
	}
	if slices.ContainsFunc(old, func(n *node) bool { return m.ToSide[n.Index] == nil }) {
		for i, j := range diff.Unique(oldNames, changedNames) {
			if j != diff.None && m.ToSide[old[i].Index] == nil && !m.recurs(old[i], changed[j]) {
				m.pair(old[i], m.successor(old[i], changed[j], isOld))
			}
		}
	}
	m.pairByContents(unpaired(oldParent, m.ToSide), unpaired(changedParent, m.ToBase))
}

func unpaired(parent *node, partners []*node) []*node {
	var children []*node
	for child := range parent.Children() {
		if partners[child.Index] == nil {
			children = append(children, child)
		}
	}
	return children
}

// names tells siblings apart: by their words, and where those repeat, as the
// headings of a log do, by all that they hold.
func names(old, changed []*node) (oldNames, changedNames []uint64) {
	counts := make(map[uint64][2]int32, len(old))
	repeats := false
	for side, nodes := range [2][]*node{old, changed} {
		for _, n := range nodes {
			count := counts[n.Key]
			count[side]++
			counts[n.Key], repeats = count, repeats || count[side] > 1
		}
	}
	name := func(nodes []*node) []uint64 {
		names := keys(nodes)
		for i := 0; repeats && i < len(nodes); i++ {
			if count := counts[names[i]]; count[0] > 1 || count[1] > 1 {
				names[i] = nodes[i].Sum
			}
		}
		return names
	}
	return name(old), name(changed)
}

// pairByContents pairs a renamed parent, or one of several with the same words,
// with the one that holds its children.
func (m *Matching) pairByContents(old, changed []*node) {
	if len(old) == 0 || len(changed) == 0 {
		return
	}
	holders := map[uint64]int{}
	sizes := make([]int, len(old))
	for i, parent := range old {
		for child := range parent.Children() {
			sizes[i]++
			if holder, seen := holders[child.Key]; seen && holder != i {
				holders[child.Key] = diff.None
			} else {
				holders[child.Key] = i
			}
		}
	}
	// What the siblings that stayed also hold is boilerplate, and no evidence.
	for sibling := old[0].Parent.First; sibling != nil && len(holders) > 0; sibling = sibling.Next {
		for child := sibling.First; child != nil && m.ToSide[sibling.Index] != nil; child = child.Next {
			delete(holders, child.Key)
		}
	}
	votes := map[diff.Pair]int{}
	for j, parent := range changed {
		for child := range parent.Children() {
			if i, seen := holders[child.Key]; seen && i != diff.None && old[i].Kind == parent.Kind {
				votes[diff.Pair{Old: i, New: j}]++
			}
		}
	}
	sameStart := func(p diff.Pair) int {
		if old[p.Old].First.Sum == changed[p.New].First.Sum {
			return 1
		}
		return 0
	}
	byVotes := func(a, b diff.Pair) int {
		return cmp.Or(votes[b]-votes[a], sameStart(b)-sameStart(a), a.Old-b.Old, a.New-b.New)
	}
	for _, p := range slices.SortedFunc(maps.Keys(votes), byVotes) {
		a, b := old[p.Old], changed[p.New]
		if 2*votes[p] > sizes[p.Old] && (a.Sum != b.Sum || !m.recurs(a, b)) {
			m.pair(a, b)
		}
	}
}
