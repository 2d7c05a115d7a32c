package dynamic

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// oldData is everything that a database of dynamic-memory-cli holds.
type oldData struct {
	Revisions record.Revisions
	// Contents are the snapshot, if one was published, then the units by id.
	Contents []record.Content
}

// readOldData leaves the database at path untouched.
func readOldData(ctx context.Context, path, scratch string) (found oldData, err error) {
	err = sqlite.ReadCopy(path, scratch, func(db *sql.DB) error {
		err := found.readState(ctx, db)
		if err == nil {
			err = found.readUnits(ctx, db)
		}
		if err != nil {
			return python.Raise("DatabaseError", "cannot migrate %s: %v; it is untouched; repair it or move it away", path, err)
		}
		return nil
	})
	if errors.Is(err, sqlite.ErrChanged) {
		err = python.Raise("OperationalError", "%s changed while it was read; stop dynamic-memory-cli and try again", path)
	}
	return found, err
}

func (d *oldData) readState(ctx context.Context, db *sql.DB) error {
	var version int
	if err := readMeta(ctx, db, "schema_version", &version); err != nil {
		return err
	}
	if version != schemaVersion {
		return fmt.Errorf("it has schema version %d, and this git-memory reads %d", version, schemaVersion)
	}
	var snapshot record.Snapshot
	err := errors.Join(
		readMeta(ctx, db, "memory_revision", &d.Revisions.Memory),
		readMeta(ctx, db, "snapshot_revision", &d.Revisions.Snapshot),
		readMeta(ctx, db, "covered_through", &snapshot.CoveredThrough),
		readMeta(ctx, db, "snapshot", &snapshot.State),
	)
	if err != nil || snapshot.CoveredThrough == 0 && !snapshot.State.Truthy() {
		return err
	}
	return d.add(record.Content{Snapshot: &snapshot})
}

func (d *oldData) add(content record.Content) error {
	d.Contents = append(d.Contents, content)
	return content.Check()
}

func readMeta[T any](ctx context.Context, db *sql.DB, key string, into *T) error {
	if err := db.QueryRowContext(ctx, `SELECT value FROM meta WHERE key = ?`, key).Scan(jsonColumn[T]{into}); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func (d *oldData) readUnits(ctx context.Context, db *sql.DB) error {
	type list = jsonColumn[[]string]
	var last *unit.Unit
	columns := func(u *unit.Unit) []any {
		last = u
		return []any{&u.ID, &u.MemoryID, &u.Priority, &u.Status, &u.BuildState, &u.Content, &u.Source, &u.ContentHash,
			&u.UpdatedAt, list{&u.Queries}, list{&u.MustInclude}, list{&u.EvidenceRefs}, jsonColumn[python.Value]{&u.Tags}}
	}
	err := sqlite.Each(ctx, db, columns, func(u unit.Unit) error { return d.add(record.Content{Unit: &u}) },
		`SELECT id, memory_id, priority, status, build_state, content, source, content_hash,
		updated_at, queries_json, must_include_json, evidence_refs_json, tags_json FROM uts ORDER BY id`)
	if err != nil && last != nil {
		return fmt.Errorf("UT %s: %w", last.ID, err)
	}
	return err
}

// jsonColumn scans a column of JSON text.
type jsonColumn[T any] struct{ into *T }

func (c jsonColumn[T]) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), c.into)
}
