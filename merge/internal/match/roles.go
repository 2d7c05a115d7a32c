package match

import (
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// cutMarker returns the words of a node and the id in the marker that `remember`
// ends an entry with. The id is "" if there is no marker.
func cutMarker(n *node) (words, id string) {
	words, marker, after, _ := markdown.CutMarker(n.Text)
	_, rest, _ := strings.Cut(marker, " id=")
	id, _, _ = strings.Cut(rest, " ")
	return words + after, id
}

func entryID(n *node) string {
	_, id := cutMarker(n)
	return id
}

// Entry returns what a remembered entry says, with its id but without when and
// where it was written. It returns "" for any other node.
func Entry(n *node) string {
	if words, id := cutMarker(n); id != "" {
		return id + " " + words
	}
	return ""
}

// AreOtherEntries reports whether two nodes carry different ids. One is then no
// edit of the other, however much their markers make them read alike.
func AreOtherEntries(a, b *node) bool {
	first, second := entryID(a), entryID(b)
	return first != "" && second != "" && first != second
}
