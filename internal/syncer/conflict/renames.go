package conflict

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
)

// Git reports two renames of one note as three conflicts: the old name, and each
// new one with a single side. Settled one by one, they could all end up deleted.

func (c Conflict) isOldName() bool { return !c.Mine.Exists() && !c.Theirs.Exists() }

// newName is 1 for a name that only this device gave, -1 for the remote's, and else 0.
func (c Conflict) newName() int {
	switch {
	case c.Base.Exists() || c.Mine.Exists() == c.Theirs.Exists():
		return 0
	case c.Mine.Exists():
		return 1
	}
	return -1
}

// twinOf finds the name that the other side gave the note, by its content. If the edits clash
// too the contents differ, and the twin is known only when there is no other candidate.
func twinOf(c Conflict, found git.Conflicts) string {
	if c.newName() == 0 {
		return ""
	}
	var others []Conflict
	renamed := false
	for _, path := range slices.Sorted(maps.Keys(found)) {
		other := Conflict{Path: path, Sides: found[path]}
		if other.newName() != 0 && other.Mine.ID == c.Theirs.ID && other.Theirs.ID == c.Mine.ID {
			return path
		}
		if renamed = renamed || other.isOldName(); other.newName() != 0 && path != c.Path {
			others = append(others, other)
		}
	}
	if renamed && len(others) == 1 && others[0].newName() != c.newName() {
		return others[0].Path
	}
	return ""
}

// Following returns the other conflicts that a decision on c settles.
func (s State) Following(c Conflict) []Conflict {
	return slices.DeleteFunc(slices.Clone(s.Open), func(other Conflict) bool {
		return c.Twin == "" || other.Path != c.Twin && !other.isOldName()
	})
}
