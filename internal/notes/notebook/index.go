package notebook

import (
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search"
)

// A bookIndex searches plain text files too, but leaves them out of what is
// listed, checked and compared before a write: they are not the book's to keep.
type bookIndex struct{ *search.Index }

func (ix *bookIndex) Paths() ([]string, error) {
	paths, err := ix.Index.Paths()
	return slices.DeleteFunc(paths, notes.IsPlainText), err
}

func (ix *bookIndex) Alike(text string) ([]notes.Entry, error) {
	entries, err := ix.Index.Alike(text)
	return slices.DeleteFunc(entries, func(e notes.Entry) bool { return notes.IsPlainText(e.Path) }), err
}

func (b *Book) open() (*bookIndex, error) {
	if b.index == nil {
		ix, err := search.Open(b.corpus)
		if uncached := b.corpus; err != nil { // an outdated index cannot be mended in a read-only memory, or on a full disk
			uncached.Cache = ""
			ix, err = search.Open(uncached)
		}
		if err != nil {
			return nil, err
		}
		b.index = &bookIndex{ix}
	}
	return b.index, nil
}

// Close lets other processes search. A later read opens the index again.
func (b *Book) Close() {
	if b.index != nil {
		_ = b.index.Close() // an index that was not closed well is rebuilt
		b.index = nil
	}
}
