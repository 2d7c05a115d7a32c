package match

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// successor returns the heading that old became. That is its namesake, unless the side
// renamed the section and began a new one under the old name: below it, or above it as
// a release does to "Unreleased". oldSiblings gives the keys of old and its siblings.
func (m *Matching) successor(old, namesake *node, oldSiblings func() map[uint64]bool) *node {
	if old.Kind != outline.Heading || old.Sum == namesake.Sum {
		return namesake
	}
	isNewSibling := func(n *node) bool {
		return n != nil && n.Kind == outline.Heading && n.Depth == namesake.Depth && !oldSiblings()[n.Key]
	}
	inPlace := namesake.Parent.First
	if old.Prev != nil && m.ToSide[old.Prev.Index] != nil {
		inPlace = m.ToSide[old.Prev.Index].Next
	} else if old.Prev != nil {
		inPlace = nil
	}
	if !isNewSibling(inPlace) && !isNewSibling(namesake.Next) {
		return namesake
	}
	lines := map[uint64]bool{}
	for _, n := range m.base.Under(old) {
		if n.Kind != outline.Heading && n.Kind != outline.Rule && !isPlaceholder(&n) {
			lines[n.Key] = true
		}
	}
	held := func(heading *node) (count int) {
		for _, n := range m.side.Under(heading) {
			if lines[n.Key] {
				count++
			}
		}
		return count
	}
	if held(namesake) > 0 {
		return namesake
	}
	if isNewSibling(inPlace) && inPlace.Index < namesake.Index && 2*held(inPlace) > len(lines) {
		return inPlace
	}
	for n := namesake.Next; isNewSibling(n); n = n.Next {
		if 2*held(n) > len(lines) && isVersionOrDate(n) {
			m.noteNamesakes(old, namesake)
			return n
		}
	}
	return namesake
}

// isVersionOrDate tells a section's new name from another section, such as "Done", which a new item must stay out of.
func isVersionOrDate(heading *node) bool {
	return strings.IndexAny(strings.TrimLeft(heading.Words(), "[(*_`vV"), "0123456789") == 0
}

// noteNamesakes notes the two headings, and each pair of equal ones right below them.
func (m *Matching) noteNamesakes(old, namesake *node) {
	for ; old != nil && namesake != nil && old.Kind == outline.Heading && old.Key == namesake.Key; old, namesake = old.First, namesake.First {
		m.Namesakes[old] = namesake
	}
}

func keySet(nodes []*node) map[uint64]bool {
	set := make(map[uint64]bool, len(nodes))
	for _, n := range nodes {
		set[n.Key] = true
	}
	return set
}
