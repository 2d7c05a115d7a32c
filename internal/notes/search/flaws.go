package search

import (
	"context"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// Flaws are kept in the index, since a search reads only the files that changed.
const flawsSchema = `CREATE TABLE flaws (note INTEGER PRIMARY KEY, reason TEXT NOT NULL, detail TEXT NOT NULL);`

// Flaws names the files that could not be read, or not all of them, by path.
func (ix *Index) Flaws() ([]notes.Flaw, error) {
	return withRebuild(ix, func() ([]notes.Flaw, error) {
		return sqlite.All(context.Background(), ix.db, func(f *notes.Flaw) []any { return []any{&f.Path, &f.Reason, &f.Detail} },
			`SELECT path, reason, detail FROM flaws CROSS JOIN notes ON id = note ORDER BY path`)
	})
}
