package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// markDeletedEntries finds each paragraph of several lines, and each label or name with
// its text, that a side deleted whole. What the other side adds to it has no place.
func (m *merger) markDeletedEntries() {
	old := m.blocks[base]
	for i := 1; i < len(old); i++ {
		first := old[i].in[base]
		if first.Kind != outline.Text || first.Continues() && first.Prev != nil || old[i].deletedEntry != nil {
			continue
		}
		last := first
		for last.Next.Continues() || isLead(last) && last.Next != nil && last.Next.Kind == outline.Item {
			last = last.Next
		}
		if markIfDeleted(old[i:last.End]); first.IsName() {
			markIfDeleted(old[i:first.EntryEnd()])
		}
	}
}

func markIfDeleted(entry []*block) {
	if len(entry) > 1 && (noneIn(0, entry) || noneIn(1, entry)) {
		for _, b := range entry {
			b.deletedEntry = entry[0]
		}
	}
}

func noneIn(s int, blocks []*block) bool {
	return !slices.ContainsFunc(blocks, func(b *block) bool { return b.in[s] != nil })
}

// deletedNeighbor returns the part of such an entry that n, which side s added,
// goes on from or runs into, or nil.
func (m *merger) deletedNeighbor(s int, n *node) *block {
	if prev := m.block(s, n.Prev); prev != nil && prev.deletedEntry != nil && n.Continues() {
		return prev
	}
	if next := m.block(s, n.Next); next != nil && next.deletedEntry != nil && n.Kind == outline.Item && n.Next.Continues() {
		return next
	}
	return nil
}
