package match

import (
	"slices"
	"sync"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// pairMoved pairs leftover nodes whose words occur once on each side, wherever they are.
func (m *Matching) pairMoved() {
	old, changed := leftovers(m.base, m.ToSide), leftovers(m.side, m.ToBase)
	uses := sync.OnceValue(func() map[uint64]int {
		counts := make(map[uint64]int, len(m.base.Nodes))
		for i := range m.base.Nodes {
			counts[m.base.Nodes[i].Key]++
		}
		return counts
	})
	for i, j := range diff.Unique(keys(old), keys(changed)) {
		// A line that every log entry has did not move from a pruned entry to a new one.
		if j != diff.None && (m.ToSide[old[i].Parent.Index] != nil || m.ToBase[changed[j].Parent.Index] != nil || uses()[old[i].Key] == 1) {
			m.pair(old[i], changed[j])
		}
	}
}

// pairMovedAndEdited pairs the last leftovers that read much alike. Far apart,
// lines that differ only in their numbers are two records, not one. It looks
// only for nodes that the other side changed too: any other merges the same
// as a deletion and an addition.
func (m *Matching) pairMovedAndEdited(other *Matching) {
	const muchAlike, fewestWords = 0.7, 3
	candidates := func(all []profile, partners []*node) []profile {
		return slices.DeleteFunc(all, func(p profile) bool { return partners[p.Parent.Index] == nil || len(p.bag) < fewestWords })
	}
	contested := slices.DeleteFunc(leftovers(m.base, m.ToSide), func(n *node) bool {
		return other.ToSide[n.Index] != nil && other.ToSide[n.Index].Sum == n.Sum
	})
	old := candidates(profiles(m.base, contested, m.ToSide, false), m.ToSide)
	if len(old) == 0 {
		return
	}
	changed := candidates(profiles(m.side, leftovers(m.side, m.ToBase), m.ToBase, false), m.ToBase)
	m.pairClosest(old, changed, func(a, b *profile) float64 {
		if a.Kind != b.Kind || a.id != b.id {
			return 0
		}
		if score := a.bag.Likeness(b.bag); score >= muchAlike && withoutDigits(a.words) != withoutDigits(b.words) {
			return score
		}
		return 0
	})
}
