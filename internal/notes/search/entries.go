package search

import (
	"context"
	"slices"
	"strconv"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// Paths returns every indexed file that has an entry, sorted.
func (ix *Index) Paths() ([]string, error) {
	return ix.paths(`SELECT path FROM notes WHERE EXISTS
		(SELECT 1 FROM passages WHERE place >= id << ?1 AND place < (id + 1) << ?1) ORDER BY path`, noteShift)
}

// Named returns every entry whose id or key is name, superseded and forgotten
// copies included, newest first.
func (ix *Index) Named(name string) ([]notes.Entry, error) {
	paths, err := ix.paths(`SELECT path FROM notes WHERE id IN
		(SELECT place >> `+strconv.Itoa(noteShift)+` FROM passages WHERE entry = ?1 OR key = ?1) ORDER BY path`, name)
	var found []notes.Entry
	for _, path := range paths {
		for _, e := range ix.corpus.Read(path).Entries {
			if e.ID == name || e.Key == name && name != "" {
				found = append(found, e)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b notes.Entry) int { return b.Time.Compare(a.Time) })
	return found, err
}

// EntriesOf returns the entry that holds each result, unless its file has just
// changed. Results from one entry give it once.
func (c Corpus) EntriesOf(results []Result) []notes.Entry {
	var entries []notes.Entry
	read := map[string]*notes.Note{}
	for _, r := range results {
		if read[r.Path] == nil {
			read[r.Path] = c.Read(r.Path)
		}
		for _, e := range slices.Backward(read[r.Path].Find(r.ID)) {
			if e.Line <= r.Line {
				if !slices.ContainsFunc(entries, func(o notes.Entry) bool { return o.Path == e.Path && o.Line == e.Line }) {
					entries = append(entries, e)
				}
				break
			}
		}
	}
	return entries
}

func (ix *Index) paths(statement string, args ...any) ([]string, error) {
	return withRebuild(ix, func() ([]string, error) { return sqlite.Texts(context.Background(), ix.db, statement, args...) })
}
