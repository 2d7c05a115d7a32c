package match

import (
	"cmp"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// recurs reports whether changed is a line of a new entry that a pruned entry happened
// to have too. Taken for a move, it would be deleted with the pruned entry.
func (m *Matching) recurs(old, changed *node) bool {
	isNew := func(n *node) bool { return n != nil && m.ToBase[n.Index] == nil }
	isGone := func(n *node) bool { return m.ToSide[n.Index] == nil }
	if cameAlong := old.Prev != nil && changed.Prev != nil && m.ToSide[old.Prev.Index] == changed.Prev; cameAlong {
		return false
	}
	if isRepeated := m.baseUses()[old.Key] > 1; isRepeated {
		holdsOtherText := old.First != nil && old.Sum != changed.Sum
		amongNewText := isNew(changed.Prev) || old.First == nil && isNew(changed.Next)
		return holdsOtherText || amongNewText || isNew(changed.Parent) && isGone(old.Parent)
	}
	if old.Kind == outline.Heading || len(old.Text) >= outline.BeyondChance {
		return false
	}
	above, aboveNow := cmp.Or(old.Prev, old.Parent), cmp.Or(changed.Prev, changed.Parent)
	return isGone(above) && isNew(aboveNow) && m.areOfOneForm(above, aboveNow)
}

// areOfOneForm reports whether two lines read like one form, filled in twice.
func (m *Matching) areOfOneForm(old, changed *node) bool {
	if old.Key == changed.Key {
		return m.baseUses()[old.Key] > 1
	}
	return diff.NewBag(withoutDigits(old.Words())).Likeness(diff.NewBag(withoutDigits(changed.Words()))) >= diff.Alike
}

// startTwoEntries reports whether the same line follows both nodes, without having moved.
func (m *Matching) startTwoEntries(old, changed *node) bool {
	return old.Next != nil && changed.Next != nil && old.Next.Key == changed.Next.Key && m.ToSide[old.Next.Index] == nil
}
