package match

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/outline"
)

// successor returns the heading that old became. That is its namesake, unless the
// side renamed the section and began a new one under the old name above it, as a
// release does to "Unreleased". oldSiblings gives the keys of old and its siblings.
func (m *Matching) successor(old, namesake *node, oldSiblings func() map[uint64]bool) *node {
	isNewSibling := func(n *node) bool { return n != nil && n.Depth == namesake.Depth && !oldSiblings()[n.Key] }
	if old.Kind != outline.Heading || old.Sum == namesake.Sum || !isNewSibling(namesake.Next) {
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
	if held(namesake) == 0 {
		for n := namesake.Next; isNewSibling(n); n = n.Next {
			if 2*held(n) > len(lines) && isNewName(old, n) {
				m.noteNamesakes(old, namesake)
				return n
			}
		}
	}
	return namesake
}

// isNewName reports whether a heading names the same section as old did: by a version,
// a date, or more words. "Done" is another section, which a new item must stay out of.
func isNewName(old, heading *node) bool {
	words := strings.TrimLeft(heading.Words(), "[(*_`vV")
	return strings.IndexAny(words, "0123456789") == 0 || strings.Contains(heading.Words(), old.Words())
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
