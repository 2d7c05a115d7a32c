package note

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// markDeletedParagraphs finds each paragraph of several lines that a side deleted whole.
func (m *merger) markDeletedParagraphs() {
	old := m.blocks[base]
	for start, end := 1, 0; start < len(old); start = end {
		for end = start + 1; old[start].in[base].Kind == outline.Text && old[end-1].in[base].Next.Continues(); {
			end++
		}
		if paragraph := old[start:end]; len(paragraph) > 1 && (noneIn(0, paragraph) || noneIn(1, paragraph)) {
			for _, b := range paragraph {
				b.paragraphGone = true
			}
		}
	}
}

func noneIn(s int, blocks []*block) bool {
	return !slices.ContainsFunc(blocks, func(b *block) bool { return b.in[s] != nil })
}

// extendsDeletedParagraph reports whether n, which side s added, goes on from
// a line of such a paragraph.
func (m *merger) extendsDeletedParagraph(s int, n *node) bool {
	return n.Prev != nil && n.Continues() && m.block(s, n.Prev).paragraphGone
}
