package notebook

import (
	"fmt"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/notes"
)

// sightWarning says so if the agent has no way from the index to the entry that was just written.
func (w *writer) sightWarning(e notes.Entry) (string, error) {
	index := w.ceiling().Path
	if _, isLoaded := w.rules.Ceiling(e.Path); isLoaded || e.Path == index || e.Path == w.corpus.Session || w.isPersona(e.Path) {
		return "", nil
	}
	if pointed, err := w.isPointedTo(e.Path); pointed || err != nil {
		return "", err
	}
	return fmt.Sprintf("%s has no line that points to %s, so the agent finds this entry only by a search; if %[1]s is full, shorten it first", index, e.Path), nil
}

// noRoom refuses an entry that a full index has no room for, where the harness reads no other file.
func (w *writer) noRoom() error {
	if w.keeper == nil || !w.keeper.IndexOnly {
		return nil
	}
	index := w.ceiling().Path
	return fault.Usage("too_large", index+" has no room for this entry, and "+w.keeper.Title+" would not see it in another file").
		Reassure("nothing was written").
		Hint("shorten or remove entries in "+index+", then run this again", "or add --topic NAME, for a file that only search and recall read")
}

// noIndex refuses to remember in a profile, whose harness loads no index from there.
func (w *writer) noIndex() error {
	if !w.keeper.IsProfile() {
		return nil
	}
	return fault.Usage("bad_folder", "this is "+w.keeper.Title+"'s profile, which holds instructions and skills, and no entries").
		Reassure("nothing was written").Hint("git memory -C FOLDER remember TEXT  # in the memory of a project or an agent")
}
