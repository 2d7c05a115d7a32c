package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// linkEntries links the whole entries that both sides added.
func (l *linker) linkEntries(text [2][]added) {
	for _, shared := range l.stretches(text) {
		shared = l.sameAddition(shared)
		for i, first := range shared[0] {
			l.link(first.node, shared[1][i].node)
		}
	}
	var facts, tables [2][]*node
	for s := range 2 {
		for _, a := range text[s] {
			switch {
			case !l.isUnlinked(s, a.node):
			case a.isWholeFact():
				facts[s] = append(facts[s], a.node)
			case a.Kind == outline.Row && a.startsRun && a.endsRun:
				tables[s] = append(tables[s], a.node)
			}
		}
	}
	l.linkEqual(facts, func(_, _ *node) bool { return true })
	for first, second := range sameName(tables[0], tables[1], l.lineName) {
		l.link(first, second)
	}
}

// A stretch is a part of one run on each side, which is the same node for node.
type stretch [2][]added

// stretches finds them from the nodes that each side added once, and from the start.
func (l *linker) stretches(text [2][]added) []stretch {
	first, second := l.namesOf(text, l.wholeName)
	seeds := diff.Unique(first, second)
	if seeds[0] == diff.None && first[0] == second[0] {
		seeds[0] = 0
	}
	goesOn := func(i, j int) bool { return !text[0][i].endsRun && !text[1][j].endsRun }
	var found []stretch
	for i := 0; i < len(seeds); i++ {
		j := seeds[i]
		if j == diff.None {
			continue
		}
		start := i
		for k := j; start > 0 && k > 0 && goesOn(start-1, k-1) && first[start-1] == second[k-1]; k-- {
			start--
		}
		for goesOn(i, j) && first[i+1] == second[j+1] {
			i, j = i+1, j+1
		}
		found = append(found, stretch{text[0][start : i+1], text[1][j-(i-start) : j+1]})
	}
	return found
}

func (l *linker) namesOf(text [2][]added, name func(s int, n *node) uint64) (first, second []uint64) {
	var names [2][]uint64
	for s := range 2 {
		names[s] = make([]uint64, len(text[s]))
		for i, a := range text[s] {
			names[s][i] = name(s, a.node)
		}
	}
	return names[0], names[1]
}

// sameAddition returns the part of a stretch that is one addition, made twice.
func (l *linker) sameAddition(t stretch) stretch {
	const copied = 4 * outline.BeyondChance // so much that what differs around it is an edit of a copy
	rareBytes := func(t stretch) int { return l.rareBytes(0, t[0][0].Index, t[0][len(t[0])-1].End) }
	if last := len(t[0]) - 1; !introduces(t[0][last].node) && rareBytes(t) >= copied {
		return t
	}
	if t = t.wholeEntries(); len(t[0]) > 0 && (t.tearsNothing() || t.isStamp() || rareBytes(t) >= outline.BeyondChance) {
		return t
	}
	return stretch{}
}

// wholeEntries cuts off the parts of entries that go on differently. An entry may
// go on at one side if the other side's run ends with it.
func (t stretch) wholeEntries() stretch {
	for len(t[0]) > 0 && (!t[0][0].opens || !t[1][0].opens) {
		t = stretch{t[0][1:], t[1][1:]}
	}
	for last := len(t[0]) - 1; last >= 0; last-- {
		if a, b := t[0][last], t[1][last]; a.closes && b.closes || a.endsRun || b.endsRun {
			break
		}
		t = stretch{t[0][:last], t[1][:last]}
	}
	return t
}

// tearsNothing reports whether both runs stay in one piece when they share the
// stretch: one holds the other, or ends as the other begins.
func (t stretch) tearsNothing() bool {
	last := len(t[0]) - 1
	return (t[0][0].startsRun || t[1][0].startsRun) && (t[0][last].endsRun || t[1][last].endsRun)
}

// isStamp reports whether the stretch only says when the note was last updated.
func (t stretch) isStamp() bool {
	last := len(t[0]) - 1
	_, found := findStamp(t[0][last].node)
	return found && !slices.ContainsFunc(t[0][:last], func(a added) bool { return !isDivider(a.node) })
}
