package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// dropCovered keeps once a long addition that the other side made at the same
// place too, inside a new section of its own.
func (m *merger) dropCovered() {
	type start struct {
		after *block // the last old one
		key   uint64
	}
	var additions [2]map[start]int // the index at which each begins
	var others [2]map[start]int    // the index of each node in a side's own sections
	for s := range 2 {
		additions[s], others[s] = map[start]int{}, map[start]int{}
		var after *block
		for i, b := range m.blocks[s] {
			switch n := b.in[s]; {
			case b.in[base] != nil:
				after = b
			case !b.addedOnlyBy(s):
			case !m.blocks[s][i-1].addedOnlyBy(s):
				additions[s][start{after, n.Key}] = i
			case m.block(s, n.Parent).addedOnlyBy(s):
				others[s][start{after, n.Key}] = i
			}
		}
	}
	for s := range 2 {
		for place, i := range additions[s] {
			if j, found := others[1-s][place]; found {
				m.dropIfCovered(s, i, m.blocks[1-s][j:])
			}
		}
	}
}

// dropIfCovered drops the addition that side s begins at an index, if cover begins with all of it.
func (m *merger) dropIfCovered(s, start int, cover []*block) {
	end := start
	for end < len(m.blocks[s]) && m.blocks[s][end].addedOnlyBy(s) {
		end++
	}
	addition := m.blocks[s][start:end]
	isCovered := slices.EqualFunc(addition, cover[:min(len(addition), len(cover))], func(b, other *block) bool {
		return b.in[s].End <= end && !other.gone && other.addedOnlyBy(1-s) && sameMeaning(b.in[s], other.in[1-s])
	})
	if isCovered && m.rareBytes(s, start, end) >= outline.BeyondChance {
		for _, b := range addition {
			b.gone = true
		}
	}
}
