package note

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// A piece is a run of one side's blocks that nothing may come between.
type piece struct {
	blocks []*block
	head   *node
	rank   int
	slot   int // where in the base it was put
	pull   int // below 0 if it continues the old text above, above 0 if it runs into that below
	flow   int // below 0 if its side added the text above it too, above 0 if that below it
	// moved orders a new heading that took in old text against what the other side added after
	// that text: it is the base index at which the heading's text starts, or just past the text.
	moved  int
	date   string
	goesOn bool // past the list or paragraph that it starts in
}

// interleave orders what the two sides put at the same place, keeping each side's order.
func (m *merger) interleave(first, second []*block, newestFirst bool) []*block {
	if len(first) == 0 || len(second) == 0 {
		return slices.Concat(first, second)
	}
	ends := [2]*node{endOfList(0, first), endOfList(1, second)}
	shareLabel := ends[0] != nil && ends[1] != nil && (ends[0].Key == ends[1].Key && isLead(ends[0]) || sharedField(ends[0], ends[1]) != "")
	pieces := [2][]piece{m.pieces(0, first, shareLabel), m.pieces(1, second, shareLabel)}
	var merged []*block
	for len(pieces[0])+len(pieces[1]) > 0 {
		s := 0
		if len(pieces[0]) == 0 || len(pieces[1]) > 0 && pieces[0][0].compare(pieces[1][0], newestFirst) > 0 {
			s = 1
		}
		merged, pieces[s] = append(merged, pieces[s][0].blocks...), pieces[s][1:]
	}
	return merged
}

func (p piece) compare(q piece, newestFirst bool) int {
	byDate := 0
	if p.date != "" && q.date != "" {
		if byDate = diff.CompareNatural(p.date, q.date); newestFirst {
			byDate = -byDate
		}
	}
	return cmp.Or(
		p.rank-q.rank, min(p.pull, 0)-min(q.pull, 0), p.slot-q.slot, p.pull-q.pull,
		q.head.Depth-p.head.Depth, // or the deeper would nest under the other
		p.moved-q.moved, byDate,
		leadRank(p.head)-leadRank(q.head), // or text without a lead would seem to belong to the other's
		p.flow-q.flow,
		min(1, len(p.head.Gap))-min(1, len(q.head.Gap)), // what touches the text above it stays there
		slices.CompareFunc(p.blocks, q.blocks, compareTexts),
	)
}

func compareTexts(a, b *block) int { return diff.CompareNatural(a.text, b.text) }

// leadRank is greater the more of what follows n would be read as its own.
func leadRank(n *node) int {
	switch {
	case n.Kind == outline.Rule || n.IsName() || n.Kind == outline.Text && isDated(n):
		return 3
	case n.IsLabel():
		return 2
	case n.Kind == outline.Text:
		return 1
	}
	return 0
}

// endOfList returns the first of side s's blocks that does not continue the text above it, or nil.
func endOfList(s int, blocks []*block) *node {
	if i := slices.IndexFunc(blocks, func(b *block) bool { return !b.in[s].Continues() }); i > 0 {
		return blocks[i].in[s]
	}
	return nil
}

// leavesList reports whether n starts a new entry, after head went on with an old list.
// The other side's additions to that list must then come before n, or they would be n's.
func leavesList(head, n *node, shareLabel bool) bool {
	switch {
	case n.Continues():
		return false
	case head.Kind == outline.Row || n.Kind == outline.Rule:
		return true
	case shareLabel || leadShape(head, "") != "":
		return false // head starts an entry, and n is part of that
	}
	return isLead(n) || n.Next != nil && n.Next.Kind == outline.Item
}

func (m *merger) pieces(s int, blocks []*block, shareLabel bool) []piece {
	var pieces []piece
	for i, b := range blocks {
		n := b.in[s]
		if i == 0 || n.Prev != blocks[i-1].in[s] {
			pieces = append(pieces, m.newPiece(s, b, m.slot(s, n)))
			continue
		}
		last := &pieces[len(pieces)-1]
		if last.pull < 0 && !last.goesOn && leavesList(last.head, n, shareLabel) || rank(b) != last.rank || startsNextEntry(last.head, n) {
			pieces = append(pieces, m.newPiece(s, b, last.slot))
		} else {
			last.blocks, last.goesOn = append(last.blocks, b), last.goesOn || !n.Continues()
		}
	}
	for i := range pieces {
		p := &pieces[i]
		last := p.blocks[len(p.blocks)-1].in[s]
		if p.pull == 0 && last.Next.Continues() && !m.isNew(s, last.Next) {
			p.pull = 1
		}
		if last.End < len(m.blocks[s]) && m.blocks[s][last.End].addedOnlyBy(s) || p.pull < 0 && p.goesOn {
			p.flow++
		}
	}
	return pieces
}

// startsNextEntry reports whether n starts a dated entry of the same form as head's.
func startsNextEntry(head, n *node) bool {
	if head.Kind != n.Kind || entryDate(head) == "" || entryDate(n) == "" {
		return false
	}
	return n.Kind == outline.Rule || dateShape(head) == dateShape(n)
}

// entryDate returns the date of the entry that starts with n.
func entryDate(n *node) string {
	if n.Kind == outline.Rule && n.Next != nil {
		n = n.Next
	}
	return dateOf(n)
}

func (m *merger) newPiece(s int, b *block, slot int) piece {
	n := b.in[s]
	p := piece{blocks: []*block{b}, head: n, rank: rank(b), slot: slot, date: entryDate(n)}
	if prev := m.block(s, n.Prev); prev != nil && prev.gone && prev.addedOnlyBy(s) {
		p.pull = 1 // the text above it lost a clash, so it goes below the winner
	} else if n.Continues() || n.Prev == nil && n.Parent.Kind == outline.Row {
		p.pull = -1
	}
	if above := m.blocks[s][max(0, n.Index-len(b.openers)-1)]; above.addedOnlyBy(s) {
		p.flow--
	} else if m.shift(1-s, above) == match.Carried {
		p.moved = above.in[base].Index + 1
	}
	for _, old := range m.matches[s].ToBase[n.Index+1 : n.End] {
		if old != nil && m.matches[s].Shifts[old.Index] == match.Carried {
			p.moved = old.Index
			break
		}
	}
	return p
}

// slot places n among the base's nodes: just before the sibling after the last
// one that stayed, or on that sibling if side s took it away.
func (m *merger) slot(s int, n *node) int {
	stayed := func(b *block) bool { return b.in[base] != nil && b.in[s] != nil && m.shift(s, b) == match.Stayed }
	parent := m.block(s, n.Parent).in[base]
	if parent == nil {
		return 0
	}
	next := parent.First
	if prev := m.lastStayed[s].find(n.Prev, func(n *node) bool { return stayed(m.block(s, n)) }); prev != nil {
		next = m.block(s, prev).in[base].Next
	}
	switch {
	case next == nil:
		return 2 * parent.End
	case stayed(m.block(base, next)):
		return 2 * next.Index
	default:
		return 2*next.Index + 1
	}
}
