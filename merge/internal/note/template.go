package note

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// linkSameStart links what two texts share under a heading that both sides added,
// as from one template or one copy. It stops where they go on to different entries.
func (l *linker) linkSameStart(text [2][]added) {
	first, second := l.namesOf(text, l.lineName)
	var entry sharedEntry
	next, labels := diff.Pair{}, map[string]bool{}
	for i, j := range append(diff.Align(first, second), len(second)) {
		if j == diff.None || i < len(first) && l.holdOtherText(text[0][i].node, text[1][j].node) {
			continue
		}
		own := [2][]added{text[0][next.Old:i], text[1][next.New:j]}
		entry.passOver(own)
		last := i == len(first) || startOtherEntries(own, labels)
		if last || text[0][i].opens && text[1][j].opens {
			if !entry.isOne() {
				return
			}
			for _, pair := range entry.pairs {
				l.link(pair[0].node, pair[1].node)
			}
			entry = sharedEntry{}
		}
		if last {
			return
		}
		labels[fieldLabel(text[0][i].node)] = true
		entry.pairs, next = append(entry.pairs, [2]added{text[0][i], text[1][j]}), diff.Pair{Old: i + 1, New: j + 1}
	}
}

// A sharedEntry is what two entries that begin alike have in common.
type sharedEntry struct {
	pairs       [][2]added
	differs     bool // each side has text of its own in it
	inParagraph bool // that text goes on from a shared line of a paragraph
}

// passOver notes the text that each side has of its own, before the next pair.
func (e *sharedEntry) passOver(own [2][]added) {
	goesOn := func(s int) bool { return len(own[s]) > 0 && !own[s][0].opens }
	if len(e.pairs) == 0 || !goesOn(0) && !goesOn(1) {
		return
	}
	// Text on one side alone only adds to the entry, unless it runs on into another.
	all := slices.Concat(own[0], own[1])
	if len(own[0]) > 0 && len(own[1]) > 0 || slices.ContainsFunc(all, func(a added) bool { return a.opens && a.led }) {
		e.differs, e.inParagraph = true, e.inParagraph || all[0].Kind == outline.Text && all[0].Continues() && !all[0].listed
	}
}

// isOne reports whether the two are versions of one entry, not two that share a label.
func (e *sharedEntry) isOne() bool {
	size := 0
	for _, pair := range e.pairs {
		size += len(pair[0].Text)
	}
	return !e.differs || !e.inParagraph && (!e.pairs[0][0].led || size >= outline.BeyondChance)
}

// holdOtherText reports whether two items with the same words go on in different
// ways, or two tables with the same header give their first field different values.
func (l *linker) holdOtherText(first, second *node) bool {
	if first.Kind == outline.Row && first.End > first.Index+2 && second.End > second.Index+2 {
		a, b := &l.outlines[0].Nodes[first.Index+2], &l.outlines[1].Nodes[second.Index+2]
		return a.Key != b.Key && !isDated(a) && firstCell(a) == firstCell(b)
	}
	if first.Kind != outline.Item || first.First == nil || second.First == nil {
		return false
	}
	return l.lineName(0, first.First) != l.lineName(1, second.First) || first.First.Kind != outline.Item && !l.beginAlike(first, second)
}

func firstCell(row *node) string {
	return strings.TrimSpace(outline.Cells(strings.TrimPrefix(row.Words(), "|"))[0])
}

// startOtherEntries reports whether what follows the sides' own text may belong to it.
// labels are those of the shared fields above it.
func startOtherEntries(own [2][]added, labels map[string]bool) bool {
	field := ""
	if len(own[0]) > 0 && len(own[1]) > 0 {
		first := own[0][0].node
		// A field in the middle of a record has another value in each copy, and starts nothing.
		if field = sharedField(first, own[1][0].node); first.Continues() && !labels[field] {
			field = ""
		}
	}
	if slices.ContainsFunc(slices.Concat(own[0], own[1]), func(a added) bool { return leadShape(a.node, field) != "" }) {
		return true
	}
	isProse := func(a added) bool { return a.Kind == outline.Text && !a.listed }
	isEdit := len(own[0]) == 1 && len(own[1]) == 1 && nearlyEqual(own[0][0].node, own[1][0].node)
	return slices.ContainsFunc(own[0], isProse) && slices.ContainsFunc(own[1], isProse) && !isEdit
}

func nearlyEqual(a, b *node) bool {
	return diff.NewBag(a.Words()).Likeness(diff.NewBag(b.Words())) > 0.8
}
