package guard

import (
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
)

// OwnCopies stops a plain pull that would replace or delete this device's copy
// of a local file. Git does that without a word, and sync does not.
func (g *Guard) OwnCopies(changes []git.Change) error {
	var paths []string
	for _, change := range changes {
		if !g.Local.Has(change.Path) || !files.Has(g.memory.Path(change.Path)) {
			continue
		}
		if asSynced, err := g.memory.FolderHas(change.Path, change.Old); err != nil {
			return err
		} else if !asSynced || g.Local.IsIgnored(change.Path) {
			paths = append(paths, change.Path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return fault.Decide("in_the_way", "a plain pull would replace this device's own copy of "+term.Count(len(paths), "file")).
		Detail(term.Abridge(paths, mostListed)...).Reassure("nothing from the remote has reached this folder").
		Hint("git memory sync  # pulls the rest, and leaves them as they are")
}
