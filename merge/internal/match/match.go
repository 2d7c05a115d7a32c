// Package match works out what became of each node of a note in a later version:
// kept, edited, moved or deleted.
package match

import (
	"sync"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

type node = outline.Node

// A Shift says how a node's place changed.
type Shift uint8

// The shifts, from least to most deliberate.
const (
	Stayed    Shift = iota
	Carried         // it stayed, and a heading or item above it came, went or changed level
	Reordered       // it moved among its siblings
	Moved           // it moved to another parent
)

// A Matching pairs the nodes of the base with those of one side.
type Matching struct {
	base, side *outline.Outline
	replaced   map[*node]*node // the name above each node of an entry that seems replaced

	ToSide []*node // by base index; nil if deleted
	ToBase []*node // by side index; nil if new
	Shifts []Shift // by base index

	// Namesakes holds, for a base heading that was renamed, the new heading that took its old name.
	Namesakes map[*node]*node
}

// Both matches each side with the base.
func Both(base *outline.Outline, sides [2]*outline.Outline) [2]*Matching {
	var first *Matching
	var group sync.WaitGroup
	group.Go(func() { first = newMatching(base, sides[0]) })
	second := newMatching(base, sides[1])
	group.Wait()
	first.pairMovedAndEdited(second)
	second.pairMovedAndEdited(first)
	first.releaseAddedBy(second)
	second.releaseAddedBy(first)
	first.findShifts()
	second.findShifts()
	return [2]*Matching{first, second}
}

// newMatching goes from the surest evidence to the weakest.
func newMatching(base, side *outline.Outline) *Matching {
	m := &Matching{base: base, side: side, ToSide: make([]*node, len(base.Nodes)), ToBase: make([]*node, len(side.Nodes))}
	m.Namesakes = map[*node]*node{}
	m.pair(base.Root(), side.Root())
	m.pairMoved()
	m.releaseReplacedEntries()
	m.pairEdited()
	return m
}

// pair records that two nodes are the same, and matches what is under them.
func (m *Matching) pair(old, changed *node) {
	if m.ToSide[old.Index] != nil || m.ToBase[changed.Index] != nil {
		return
	}
	m.ToSide[old.Index], m.ToBase[changed.Index] = changed, old
	if old.Sum != changed.Sum {
		m.pairChildren(old, changed)
		return
	}
	for a, b := old.First, changed.First; a != nil && b != nil; a, b = a.Next, b.Next {
		m.pair(a, b)
	}
}

// releaseAddedBy undoes each pairing whose edited text the other side added as a
// new node. It is then the same addition on both sides, and is kept once.
func (m *Matching) releaseAddedBy(other *Matching) {
	type place struct {
		parent *node
		key    uint64
	}
	added := map[place]bool{}
	for _, n := range leftovers(other.side, other.ToBase) {
		added[place{other.ToBase[n.Parent.Index], n.Key}] = true
	}
	for i, n := range m.ToSide {
		if n != nil && n.Key != m.base.Nodes[i].Key && added[place{m.ToBase[n.Parent.Index], n.Key}] {
			m.ToSide[i], m.ToBase[n.Index] = nil, nil
		}
	}
}

func leftovers(o *outline.Outline, partners []*node) []*node {
	var left []*node
	for i, partner := range partners {
		if partner == nil {
			left = append(left, &o.Nodes[i])
		}
	}
	return left
}

func keys(nodes []*node) []uint64 {
	keys := make([]uint64, len(nodes))
	for i, n := range nodes {
		keys[i] = n.Key
	}
	return keys
}

// findShifts explains the side's order by as few moves as it can.
func (m *Matching) findShifts() {
	m.Shifts = make([]Shift, len(m.ToSide))
	var siblings, reparented []int
	for i, parent := range m.ToBase {
		siblings = siblings[:0]
		for child := range m.side.Nodes[i].Children() {
			switch old := m.ToBase[child.Index]; {
			case old == nil:
			case old.Parent == parent:
				m.Shifts[old.Index], siblings = Reordered, append(siblings, old.Index)
			default:
				m.Shifts[old.Index], reparented = Moved, append(reparented, old.Index)
			}
		}
		for _, k := range diff.Increasing(siblings) {
			m.Shifts[siblings[k]] = Stayed
		}
	}
	if len(reparented) > 0 {
		m.findCarried()
	}
}

func (m *Matching) findCarried() {
	positions := make([]int, len(m.ToSide))
	for i, n := range m.ToSide {
		if positions[i] = diff.None; n != nil {
			positions[i] = n.Index
		}
	}
	inPlace, gained := make([]bool, len(positions)), map[*node]bool{}
	for _, i := range diff.Increasing(positions) {
		if inPlace[i] = true; m.Shifts[i] != Moved {
			continue
		}
		from, to := m.base.Nodes[i].Parent, m.ToSide[i].Parent
		fromNow, toBefore := m.ToSide[from.Index], m.ToBase[to.Index]
		if toBefore != nil && !inPlace[toBefore.Index] {
			continue // its new parent came to it
		}
		if fromNow == nil || toBefore == nil || fromNow.Depth != from.Depth || toBefore.Depth != to.Depth {
			m.Shifts[i], gained[to] = Carried, true
		}
	}
	// What kept its order among its old siblings may still have crossed the ones that joined them.
	for i, n := range m.ToSide {
		if n != nil && gained[n.Parent] && m.Shifts[i] == Stayed && !inPlace[i] {
			m.Shifts[i] = Reordered
		}
	}
}
