package match

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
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

// recurs reports whether old is a line of a pruned entry that a new entry has as well,
// so that it did not move. It takes little to think so of a line that the note repeats.
func (m *Matching) recurs(old, changed *node) bool {
	isNew := func(n *node) bool { return n != nil && m.ToBase[n.Index] == nil }
	if old.Prev != nil && changed.Prev != nil && m.ToSide[old.Prev.Index] == changed.Prev {
		return false
	}
	if m.baseUses()[old.Key] > 1 {
		return old.First != nil && old.Sum != changed.Sum || isNew(changed.Prev) || old.First == nil && isNew(changed.Next) ||
			isNew(changed.Parent) && m.ToSide[old.Parent.Index] == nil
	}
	if old.Kind == outline.Heading || len(old.Text) >= outline.BeyondChance {
		return false
	}
	above, aboveNow := cmp.Or(old.Prev, old.Parent), cmp.Or(changed.Prev, changed.Parent)
	return m.ToSide[above.Index] == nil && isNew(aboveNow) && m.areOfOneForm(above, aboveNow)
}

// leadOtherEntries reports whether two nodes are followed by the same line, which did not move.
func (m *Matching) leadOtherEntries(old, changed *node) bool {
	return old.Next != nil && changed.Next != nil && old.Next.Key == changed.Next.Key && m.ToSide[old.Next.Index] == nil
}

// areOfOneForm reports whether two lines read like one form, filled in twice.
func (m *Matching) areOfOneForm(old, changed *node) bool {
	if old.Key == changed.Key {
		return m.baseUses()[old.Key] > 1
	}
	return diff.NewBag(withoutDigits(old.Words())).Likeness(diff.NewBag(withoutDigits(changed.Words()))) >= diff.Alike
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
		if a.Kind != b.Kind || a.id != b.id || other.ToSide[a.Index] == nil && (m.recurs(a.node, b.node) || m.leadOtherEntries(a.node, b.node)) {
			return 0
		}
		if score := a.bag.Likeness(b.bag); score >= muchAlike && withoutDigits(a.words) != withoutDigits(b.words) {
			return score
		}
		return 0
	})
}
