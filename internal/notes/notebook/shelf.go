package notebook

import (
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search"
)

// A Shelf is the books that are read together, such as a project's and the global one. The first is the nearest.
type Shelf []*Book

// A Hit is a passage, and the book that has it.
type Hit struct {
	search.Result
	// Folder is where Path starts, if that is not in the nearest book.
	Folder string `json:"folder,omitempty"`
	Book   *Book  `json:"-"`
}

// An Unread is a file that a book could not read, or not all of it.
type Unread struct {
	notes.Flaw
	Folder string `json:"folder,omitempty"` // as in a Hit
}

// Unread names the files whose words may be missing from an answer.
func (s Shelf) Unread() (unread []Unread, err error) {
	for _, book := range s {
		ix, err := book.open()
		if err != nil {
			return nil, err
		}
		flaws, err := ix.Flaws()
		if err != nil {
			return nil, err
		}
		for _, flaw := range flaws {
			unread = append(unread, Unread{flaw, s.FolderOf(book)})
		}
	}
	return unread, nil
}

// FolderOf is a book's folder, or "" for the nearest.
func (s Shelf) FolderOf(b *Book) string {
	if b == s[0] {
		return ""
	}
	return b.Memory.Root
}

// Search keeps each book's own order. Scores do not compare across books, so relevance decides between them.
func (s Shelf) Search(query string, limit int) (hits []Hit, err error) {
	left := make([][]search.Result, len(s))
	for i, book := range s {
		if left[i], err = book.Search(query, limit); err != nil {
			return nil, err
		}
	}
	for hits = []Hit{}; len(hits) < limit; {
		best := -1
		for i, results := range left {
			if len(results) > 0 && (best < 0 || results[0].Relevance > left[best][0].Relevance) {
				best = i
			}
		}
		if best < 0 {
			break
		}
		hits, left[best] = append(hits, Hit{left[best][0], s.FolderOf(s[best]), s[best]}), left[best][1:]
	}
	return hits, nil
}
