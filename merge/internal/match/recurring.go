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
	if isRepeated := m.base.Uses(old.Key) > 1; isRepeated {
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
		return m.base.Uses(old.Key) > 1
	}
	return diff.NewBag(withoutDigits(old.Words())).Likeness(diff.NewBag(withoutDigits(changed.Words()))) >= diff.Alike
}

// startTwoEntries reports whether the same line follows both nodes, without having moved.
func (m *Matching) startTwoEntries(old, changed *node) bool {
	return old.Next != nil && changed.Next != nil && old.Next.Key == changed.Next.Key && m.ToSide[old.Next.Index] == nil
}

// releaseReplacedEntries undoes the pairs in each entry whose name and half of whose lines
// are gone. What is left, such as "Allergies:", is now a line of someone else's entry.
func (m *Matching) releaseReplacedEntries() {
	m.replaced = map[*node]*node{}
	for _, name := range leftovers(m.base, m.ToSide) {
		if !name.IsName() {
			continue
		}
		end, kept := name.EntryEnd(), 0
		if end == name.End {
			continue
		}
		var first *node
		for _, n := range m.ToSide[name.End:end] {
			if n != nil {
				first, kept = cmp.Or(first, n), kept+1
			}
		}
		if kept > 0 && (2*kept > end-name.End || !m.hasOtherName(first, name)) {
			continue
		}
		for i := name.Index; i < end; i++ {
			if n := m.ToSide[i]; n != nil {
				m.ToSide[i], m.ToBase[n.Index] = nil, nil
			}
			m.replaced[&m.base.Nodes[i]] = name
		}
	}
}

// isReplaced reports whether n is in such an entry, and no new name has been taken for an edit of its name.
func (m *Matching) isReplaced(n *node) bool {
	name := m.replaced[n]
	return name != nil && m.ToSide[name.Index] == nil
}

// hasOtherName reports whether the new lines right above n hold a name that is unlike the old one.
func (m *Matching) hasOtherName(n, old *node) bool {
	for n = n.Prev; n != nil && m.ToBase[n.Index] == nil; n = n.Prev {
		if n.IsName() {
			return !diff.Resembles(old.Words(), n.Words())
		}
	}
	return false
}
