package note

import (
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// checkDeletions finds the clashes among blocks that a side no longer has. A side
// that rewrote a block beyond recognition seems to have deleted it and added
// another, so what stands in its place is taken as that side's version.
func (m *merger) checkDeletions() {
	var inPlace [2]map[*block][]*node // by parent, what each side put in place of the current gap
	old := m.blocks[base]
	for i, b := range old {
		if !b.gone {
			continue
		}
		parent, versions := m.block(base, b.in[base].Parent), b.in
		for s := range 2 {
			if b.in[s] == nil && old[i-1].in[s] != nil {
				inPlace[s] = m.additionsInGap(s, i)
			}
			if added := inPlace[s][parent]; b.in[s] == nil && len(added) > 0 && mayReplace(b.in[base], added[0]) {
				versions[s] = added[0]
			}
		}
		reason := m.deletionClash(b, versions[0], versions[1])
		if reason == "" {
			continue
		}
		passages := m.passages(b)
		for s := range 2 {
			if reason == clash.Reworded && b.in[s] == nil {
				passages[s], inPlace[s][parent] = m.dispute(s, inPlace[s][parent])
			}
		}
		m.report(b, reason, passages)
	}
}

// deletionClash judges a deleted block by each side's version of it, or returns "".
func (m *merger) deletionClash(b *block, first, second *node) string {
	old := b.in[base]
	for s, kept := range b.in[:2] {
		switch {
		case kept == nil:
			continue
		case !sameMeaning(old, kept) && first != nil && second != nil:
			return clash.Reworded
		case !sameMeaning(old, kept):
			return clash.EditedDeleted
		case m.shift(s, b) == match.Moved:
			return clash.MovedDeleted
		}
		return ""
	}
	if first == nil || second == nil || match.Fills(old, first) && match.Fills(old, second) {
		return ""
	}
	return clash.Reworded
}

// dispute marks the first of side s's additions, and the rest of its paragraph,
// as part of a clash. It returns their text and the other additions.
func (m *merger) dispute(s int, added []*node) (clash.Passage, []*node) {
	count := 1
	for count < len(added) && added[count].Kind == outline.Text && added[count].Prev == added[count-1] && added[count].Continues() {
		count++
	}
	for _, n := range added[:count] {
		m.disputed = append(m.disputed, m.block(s, n))
	}
	text := outline.Join(m.outlines[s].Nodes[added[0].Index:added[count-1].End])
	return clash.Passage{Line: added[0].Line, Text: text}, added[count:]
}

func (m *merger) additionsInGap(s, start int) map[*block][]*node {
	byParent := map[*block][]*node{}
	_, added := m.matches[s].Gap(start)
	for _, n := range added {
		if isContent(n) && m.block(s, n).addedOnlyBy(s) {
			parent := m.block(s, n.Parent)
			byParent[parent] = append(byParent[parent], n)
		}
	}
	return byParent
}

func isContent(n *node) bool { return n.Kind != outline.Heading && n.Kind != outline.Rule }

func mayReplace(old, added *node) bool { return isContent(old) && !match.AreOtherEntries(old, added) }
