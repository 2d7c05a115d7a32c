package match

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// align returns the index in changed of each old sibling that kept its place, or diff.None.
func align(old, changed []*node, oldNames, changedNames []uint64) []int {
	partners := slide(diff.AlignRuns(oldNames, changedNames), changed, changedNames)
	return invert(slide(invert(partners, len(changed)), old, oldNames), len(old))
}

func invert(partners []int, count int) []int {
	inverse := slices.Repeat([]int{diff.None}, count)
	for i, j := range partners {
		if j != diff.None {
			inverse[j] = i
		}
	}
	return inverse
}

// slide moves each insertion so that it is made of whole entries. One that begins
// like the text after it, as log entries do, can be aligned in several ways. It
// changes and returns partners, which are indexes into nodes.
func slide(partners []int, nodes []*node, names []uint64) []int {
	for i, start := 0, 0; i <= len(partners); i++ {
		end := len(nodes)
		if i < len(partners) {
			end = partners[i]
		}
		if start < end && (i == 0 || partners[i-1] != diff.None) {
			for ; i < len(partners) && partners[i] == end && names[start] == names[end]; i, start, end = i+1, start+1, end+1 {
				partners[i] = start
			}
			slideUp(partners[:i], nodes, names, start, end)
		}
		if i < len(partners) && partners[i] != diff.None {
			start = partners[i] + 1
		}
	}
	return partners
}

// slideUp moves the insertion from start up to end above as few of the last partners as make it whole.
func slideUp(partners []int, nodes []*node, names []uint64, start, end int) {
	up := 0
	for !areWholeEntries(nodes[start-up], nodes[end-up-1]) {
		if up++; up > len(partners) || up > start || partners[len(partners)-up] != start-up || names[start-up] != names[end-up] {
			return
		}
	}
	for ; up > 0; up-- {
		partners[len(partners)-up] = end - up
	}
}

// areWholeEntries reports whether the siblings from first to last begin and end as entries do.
func areWholeEntries(first, last *node) bool {
	opens := first.Kind == outline.Text || first.Kind == outline.Rule || first.Kind == outline.Heading
	return opens && !first.Continues() && !last.Next.Continues() && !last.IsLabel()
}
