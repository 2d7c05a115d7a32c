package note

import (
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// An identity is what two new nodes must share to be the same addition. The same
// words in two log entries are not: they differ in parent or in lead.
type identity struct {
	parent *block
	lead   *block // the new line that introduces it, if any
	key    uint64
	slot   string // for a line that a note has one of: a stamp without its date, an entry, a defined label
	whole  uint64 // for a divider or a repeated heading: a hash of the text that it opens
}

// linkNew makes a block of each new node, and one block of twins: the same
// addition on both sides.
func (m *merger) linkNew() {
	waiting := map[identity][]*block{}
	oldParents := m.oldParents()
	for s := range 2 {
		leads := map[*node]*block{}
		for i, known := range m.blocks[s] {
			if known != nil {
				continue
			}
			n := &m.outlines[s].Nodes[i]
			id := m.identify(s, n, leads[n.Prev])
			if n.First != nil && oldParents[identity{parent: id.parent, key: n.Key}] {
				id.whole = n.Sum // the note repeats this heading, one for each entry
			}
			b := &block{}
			switch twins := waiting[id]; {
			case m.opensEntry(s, n):
				b.tied = true
			case s == 0:
				waiting[id] = append(twins, b)
			case len(twins) > 0 && m.goOnAlike(twins[0].in[0], n):
				b, waiting[id] = twins[0], twins[1:]
			}
			b.in[s], m.blocks[s][i] = n, b
			if above := m.blocks[s][i-1]; above.tied && n.Kind == outline.Heading {
				b.opener = above
			}
			if leads[n] = id.lead; introduces(n) && (id.lead == nil || !n.Continues()) {
				leads[n] = b
			}
		}
	}
}

func (m *merger) oldParents() map[identity]bool {
	parents := map[identity]bool{}
	for _, b := range m.blocks[base][1:] {
		if n := b.in[base]; n.First != nil && (b.in[0] != nil || b.in[1] != nil) {
			parents[identity{parent: m.block(base, n.Parent), key: n.Key}] = true
		}
	}
	return parents
}

func (m *merger) identify(s int, n *node, lead *block) identity {
	id := identity{parent: m.block(s, n.Parent), lead: lead, key: n.Key}
	if !n.Continues() && (n.Kind == outline.Heading || introduces(n) && isLabel(n)) {
		id.lead = nil
	}
	// A paragraph leads only its own lines, and a list or block right below it.
	if lead != nil && n.Kind == outline.Text && !n.Continues() && !isLabel(lead.node()) && !isDivider(lead.node()) {
		id.lead = nil
	}
	switch {
	case isDivider(n):
		if prev := m.block(s, n.Prev); prev != nil && prev.in[base] == nil && !m.isNew(s, n.Next) {
			id.lead = prev // the divider ends the new text above it
		}
		const reach = 200 // nodes; keeps a long run of markup linear
		for next := n.Next; m.isNew(s, next) && next.Kind != outline.Heading && next.Key != n.Key && next.Index < n.Index+reach; next = next.Next {
			id.whole = id.whole*31 + next.Sum
		}
	case match.Entry(n) != "":
		id.key, id.slot = 0, match.Entry(n)
	case definedLabel(n) != "":
		return identity{slot: definedLabel(n)}
	case n.Kind == outline.Text || n.Kind == outline.Item:
		if found, ok := stamp.Find(n.Text); ok {
			id.key, id.slot = 0, found.Blank()
		}
	}
	return id
}

func (m *merger) isNew(s int, n *node) bool { return n != nil && m.matches[s].ToBase[n.Index] == nil }

// opensEntry reports whether n is a rule that was added above a new heading.
// In a note whose entries end in a rule instead, it stays with its section.
func (m *merger) opensEntry(s int, n *node) bool {
	nodes := m.outlines[s].Nodes
	if n.Kind != outline.Rule || n.Index+1 == len(nodes) || nodes[n.Index+1].Kind != outline.Heading || !m.isNew(s, &nodes[n.Index+1]) {
		return false
	}
	for section := n.Parent; m.isNew(s, section); section = section.Parent {
		if m.block(s, section).opener != nil {
			return true
		}
	}
	return !m.isNew(s, n.Parent)
}

// goOnAlike keeps two paragraphs, or two items of several lines, whole when they
// only begin alike.
func (m *merger) goOnAlike(first, second *node) bool {
	goesOn := func(s int, n *node) bool { return n.Continues() && m.isNew(s, n) }
	a, b := first.Next, second.Next
	switch {
	case first.Kind == outline.Item:
		goesOn = func(_ int, n *node) bool { return n != nil && n.Kind != outline.Item }
		a, b = first.First, second.First
	case first.Kind != outline.Text || !startsParagraph(first) || !startsParagraph(second):
		return true
	}
	for ; goesOn(0, a) && goesOn(1, b); a, b = a.Next, b.Next {
		if a.Key != b.Key {
			return false
		}
	}
	return true
}
