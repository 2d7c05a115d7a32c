package index

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// Current is the current version of a unit or of the snapshot, builds applied.
// Its zero value says that there is none.
type Current struct {
	record.Head
	// File holds this version: the head, or the transaction that the head is behind.
	File string
}

// Totals sums the log.
type Totals struct {
	Transactions int64
	record.Revisions
}

const selectCurrent = `SELECT row, file, version, content FROM current `

type currentRow struct {
	row           int64
	file, version string
	content       []byte
}

func (c *currentRow) columns() []any { return []any{&c.row, &c.file, &c.version, &c.content} }

func (x *Index) current(ctx context.Context, where string, args ...any) ([]Current, error) {
	found, err := sqlite.All(ctx, x.tx, (*currentRow).columns, selectCurrent+where, args...)
	all := make([]Current, len(found))
	for i, row := range found {
		all[i] = Current{Head: record.Head{Version: record.Version, Transaction: row.version}, File: row.file}
		if json.Unmarshal(row.content, &all[i].Content) != nil || all[i].Content == (record.Content{}) {
			return nil, sqlite.ErrRow
		}
	}
	return all, err
}

func first[T any](all []T, err error) (T, error) {
	if len(all) == 0 {
		return *new(T), err
	}
	return all[0], err
}

// Totals returns how many transactions the store has, and its revisions.
func (x *Index) Totals(ctx context.Context) (Totals, error) {
	return first(sqlite.All(ctx, x.tx, func(t *Totals) []any { return []any{&t.Transactions, &t.Memory, &t.Snapshot} },
		`SELECT transactions, memory, snapshot FROM totals`))
}

// Snapshot returns the current snapshot.
func (x *Index) Snapshot(ctx context.Context) (Current, error) {
	return first(x.current(ctx, `WHERE head = ?`, layout.Snapshot))
}

// Unit returns the unit with that id.
func (x *Index) Unit(ctx context.Context, id string) (Current, error) {
	return first(x.current(ctx, `WHERE head = ?`, layout.UnitFile(id)))
}

// Units returns every unit, retired or not, in no order.
func (x *Index) Units(ctx context.Context) ([]Current, error) {
	return x.current(ctx, `WHERE head != ?`, layout.Snapshot)
}

// Behind returns the heads that a killed process did not get to write, exactly
// as it would have, so that two devices that both write them agree.
func (x *Index) Behind(ctx context.Context) ([]record.Head, error) {
	behind, err := x.current(ctx, `WHERE file != head`)
	if err != nil {
		return nil, err
	}
	r, heads := x.newRefresh(), make([]record.Head, len(behind))
	for i, current := range behind {
		if heads[i], err = r.replay(current.File, current.HeadFile()); err != nil {
			return nil, err
		}
	}
	return heads, nil
}

// Hit is an active unit that scores.
type Hit struct {
	*unit.Unit
	Score int
}

// Search returns the active units that score, in no order.
func (x *Index) Search(ctx context.Context, query unit.Query) ([]Hit, error) {
	if query.Phrase == "" {
		return nil, nil
	}
	if alternatives := alternativesFor(query); len(alternatives) > 0 {
		return x.score(ctx, query, `WHERE row IN (SELECT rowid FROM terms(?))`, strings.Join(alternatives, " OR "))
	}
	return x.score(ctx, query, `WHERE head != ?`, layout.Snapshot)
}

// SearchFor is Search, for the one unit with that id.
func (x *Index) SearchFor(ctx context.Context, query unit.Query, id string) ([]Hit, error) {
	alternatives := alternativesFor(query)
	if len(alternatives) == 0 {
		return x.score(ctx, query, `WHERE head = ?`, layout.UnitFile(id))
	}
	// One match is enough, and the quick whole-word queries nearly always give one.
	for _, terms := range slices.Backward(alternatives) {
		hits, err := x.score(ctx, query, `WHERE head = ? AND EXISTS (SELECT 1 FROM terms(?) WHERE rowid = row)`, layout.UnitFile(id), terms)
		if len(hits) > 0 || err != nil {
			return hits, err
		}
	}
	return nil, nil
}

func (x *Index) score(ctx context.Context, query unit.Query, where string, args ...any) ([]Hit, error) {
	candidates, err := x.current(ctx, where, args...)
	var hits []Hit
	for _, candidate := range candidates {
		if u := candidate.Unit; u != nil && u.Status == unit.Active {
			if score := query.Score(u.Document()); score > 0 {
				hits = append(hits, Hit{Unit: u, Score: score})
			}
		}
	}
	return hits, err
}
