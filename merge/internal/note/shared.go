package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// linkEntries links the whole entries that both sides added. Under a heading that
// both added, the two texts may be copies of one.
func (l *linker) linkEntries(text [2][]added, mayBeCopies bool) {
	for _, shared := range l.overlaps(text) {
		shared = l.sameAddition(shared, mayBeCopies)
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
		if !l.holdOtherText(first, second) {
			l.link(first, second)
		}
	}
}

// An overlap is a part of one run on each side, which is the same node for node.
type overlap [2][]added

// overlaps finds them from the nodes that each side added once, and from the start.
func (l *linker) overlaps(text [2][]added) []overlap {
	first, second := l.namesOf(text, l.wholeName)
	seeds := diff.Unique(first, second)
	if seeds[0] == diff.None && first[0] == second[0] {
		seeds[0] = 0
	}
	goesOn := func(i, j int) bool { return !text[0][i].endsRun && !text[1][j].endsRun }
	var found []overlap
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
		found = append(found, overlap{text[0][start : i+1], text[1][j-(i-start) : j+1]})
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

// sameAddition returns the part of shared that is one addition, made twice.
func (l *linker) sameAddition(shared overlap, mayBeCopies bool) overlap {
	const copied = 4 * outline.BeyondChance // so much that what differs around it is an edit of a copy
	rareBytes := func(t overlap) int { return l.rareBytes(0, t[0][0].Index, t[0][len(t[0])-1].End) }
	sharesNextLabel := shared[0][len(shared[0])-1].IsLabel()
	if mayBeCopies && !introduces(shared[0][len(shared[0])-1].node) && rareBytes(shared) >= copied {
		return shared
	}
	for s := range 2 {
		isAllOfRun := shared[s][0].startsRun && shared[s][len(shared[s])-1].endsRun
		if isAllOfRun && (shared[1-s][0].mayOpen() || rareBytes(shared) >= outline.BeyondChance) {
			return shared
		}
	}
	t := shared.wholeEntries()
	if len(t[0]) == 0 || t.tearsNothing() || t.isStamp() {
		return t
	}
	// What both sides wrote above it may be what it is about, unless it has a date of its own.
	first, second := t[0][0], t[1][0]
	standsAlone := first.belowFacts || second.belowFacts || isDatedReport(first.node) || entryDate(first.node) != ""
	isFirstEntry := (first.startsRun || second.startsRun) && first.led && !sharesNextLabel
	if isFirstEntry || t.isNamedEntry() || (standsAlone || mayBeCopies) && rareBytes(t) >= outline.BeyondChance {
		return t
	}
	return overlap{}
}

// wholeEntries cuts off, at both ends, the parts of entries that differ beyond them.
// An entry that one side merely made longer does not differ.
func (t overlap) wholeEntries() overlap {
	for len(t[0]) > 0 && (!t[0][0].opens || !t[1][0].opens) {
		t = overlap{t[0][1:], t[1][1:]}
	}
	for last := len(t[0]) - 1; last >= 0; last-- {
		if a, b := t[0][last], t[1][last]; a.closes && b.closes || a.endsRun || b.endsRun {
			break
		}
		t = overlap{t[0][:last], t[1][:last]}
	}
	return t
}

// tearsNothing reports whether both runs stay in one piece when they share the
// overlap: one holds the other, or ends as the other begins.
func (t overlap) tearsNothing() bool {
	last := len(t[0]) - 1
	return (t[0][0].startsRun || t[1][0].startsRun) && (t[0][last].endsRun || t[1][last].endsRun)
}

// isNamedEntry reports whether the overlap starts with a date, or a name that has labels
// of its own below it. It is then no part of the entries above it.
func (t overlap) isNamedEntry() bool {
	first := t[0][0]
	hasLabel := slices.ContainsFunc(t[0][1:], func(a added) bool { return a.IsLabel() && !a.opens })
	return first.led && (entryDate(first.node) != "" || first.IsName() && hasLabel)
}

// isStamp reports whether the overlap only says when the note was last updated.
func (t overlap) isStamp() bool {
	last := len(t[0]) - 1
	_, found := findStamp(t[0][last].node)
	return found && !slices.ContainsFunc(t[0][:last], func(a added) bool { return !isDivider(a.node) })
}
