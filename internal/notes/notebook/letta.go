package notebook

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/git-memory/git-memory/internal/harness"
)

// folderIndex is what Letta's second layout needs in each folder, to see the notes in it.
const folderIndex = "MEMORY.md"

// frontmatterFor is what the harness demands at the top of a new note, or "".
func (b *Book) frontmatterFor(file string) string {
	description := fmt.Sprintf("description: %q\n", "Read "+b.triggerFor(file))
	switch {
	case b.layout == harness.LettaSystem:
		return "---\n" + description + "---\n\n"
	case b.layout == harness.LettaRoot && path.Base(file) != folderIndex:
		return fmt.Sprintf("---\nname: %q\n%s---\n\n", titleOf(file), description)
	}
	return ""
}

// linkFromFolder names a new note in its folder's index, and that folder in the index
// above it, up to the top. It makes the indexes that are missing.
func (w *writer) linkFromFolder(file string) error {
	trigger, child := w.triggerFor(file), file
	if path.Base(file) == folderIndex {
		child = path.Dir(file)
	}
	for ; child != "."; child = path.Dir(child) {
		index, mention := path.Join(path.Dir(child), folderIndex), linkTo(path.Base(child))
		target := mention
		if child != file {
			mention += "/"
			target = mention + folderIndex
		}
		content, exists, err := w.draft.Read(index)
		if err != nil {
			return err
		}
		if bytes.Contains(content, []byte(mention)) {
			continue
		}
		if !exists {
			if err := w.draft.Put(index, []byte("# "+titleOf(path.Dir(index))+"\n")); err != nil {
				return err
			}
		}
		note, err := w.note(index)
		if err != nil {
			return err
		}
		if child != file && strings.HasPrefix(w.ceiling().Path, child+"/") { // the same line on every device
			trigger = indexTrigger
		}
		if err := w.draft.Put(index, note.Append("", "- ["+titleOf(child)+"]("+target+") — "+trigger)); err != nil {
			return err
		}
	}
	return nil
}
