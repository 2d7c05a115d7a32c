package rollback

import (
	"bytes"
	"path"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/policy"
)

// reviveEntries makes the entries that come back count again. Their tombstones go, and an entry that
// goes gets those that it had then. Any other entry that was forgotten since stays so.
func (p *plan) reviveEntries(book *notebook.Book) error {
	coming, going := map[string]bool{}, map[string]bool{} // by the folder of their tombstones
	for _, edit := range p.from(p.present) {
		if !policy.IsNote(edit.Path) {
			continue
		}
		now, then, _, err := p.m.Objects.Texts(git.Sides{Base: edit.Old, Mine: edit.New})
		if err != nil {
			return err
		}
		addTombstoneFolders(going, edit.Path, now)
		if addTombstoneFolders(coming, edit.Path, then) && edit.New.IsFile() {
			if err := p.outrank(book, edit, then); err != nil {
				return err
			}
		}
	}
	for _, change := range p.since {
		if folder := path.Dir(change.Path); coming[folder] || going[folder] && change.New.Exists() {
			stored, err := p.m.StoreFiles(change.Path)
			if err != nil {
				return err
			}
			p.committed[change.Path], p.present[change.Path], p.wanted[change.Path] = change.Old, stored[change.Path], change.New
		}
	}
	return nil
}

// addTombstoneFolders adds the folder of tombstones of each entry in a note, and reports whether any has a marker.
func addTombstoneFolders(folders map[string]bool, file string, content []byte) (marked bool) {
	for _, e := range notes.Parse(file, content).Entries {
		folders[path.Dir(e.Tombstone())], marked = true, marked || e.Marked
	}
	return marked
}

// outrank is for an entry that has since moved to a file that stays as it is, and was updated there.
// The files that --deleted brings back are not meant to undo such an update.
func (p *plan) outrank(book *notebook.Book, edit git.Change, content []byte) error {
	if p.Deleted || p.place == "." && len(p.Without) == 0 {
		return nil
	}
	restamped, err := book.Outrank(edit.Path, content, func(file string) bool { return !p.covers(file) })
	if err != nil || bytes.Equal(restamped, content) {
		return err
	}
	edit.New.ID, err = p.m.WriteBlob(restamped)
	p.wanted[edit.Path] = edit.New
	return err
}
