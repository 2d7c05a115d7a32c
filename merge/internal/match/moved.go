package match

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// pairMoved pairs leftover nodes whose words occur once on each side, wherever they are.
func (m *Matching) pairMoved() {
	old, changed := leftovers(m.base, m.ToSide), leftovers(m.side, m.ToBase)
	for i, j := range diff.Unique(keys(old), keys(changed)) {
		if j != diff.None && !m.recurs(old[i], changed[j]) {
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
		score := a.bag.Likeness(b.bag)
		if a.Kind != b.Kind || a.id != b.id || score < muchAlike || withoutDigits(a.words) == withoutDigits(b.words) {
			return 0
		}
		if bothPruned := other.ToSide[a.Index] == nil; bothPruned && (m.recurs(a.node, b.node) || m.startTwoEntries(a.node, b.node)) {
			return 0
		}
		return score
	})
}
