// Package legacy reads the database of dynamic-memory-cli without touching it.
package legacy

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	_ "modernc.org/sqlite" // the database/sql driver

	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/sqlite"
)

const schemaVersion = 1

// Database is everything that a database holds.
type Database struct {
	Revisions record.Revisions
	// Contents are the snapshot, if one was published, then the units by id.
	Contents []record.Content
}

// Read reads the database at path, with whatever is still in its WAL. SQLite
// writes even to read a WAL, so it works on a copy in the scratch folder.
func Read(ctx context.Context, path, scratch string) (Database, error) {
	copied, err := copyFiles(path, scratch)
	if err != nil {
		return Database{}, err
	}
	db, err := sql.Open("sqlite", sqlite.Of(copied))
	if err != nil {
		return Database{}, err
	}
	defer db.Close()
	var found Database
	if err = found.readState(ctx, db); err == nil {
		err = found.readUnits(ctx, db)
	}
	if err != nil {
		return Database{}, python.Raise("DatabaseError", "cannot migrate %s: %v; it is untouched; repair it or move it away", path, err)
	}
	return found, nil
}

func (d *Database) readState(ctx context.Context, db *sql.DB) error {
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

func (d *Database) add(content record.Content) error {
	d.Contents = append(d.Contents, content)
	return content.Check()
}

func readMeta[T any](ctx context.Context, db *sql.DB, key string, into *T) error {
	if err := db.QueryRowContext(ctx, `SELECT value FROM meta WHERE key = ?`, key).Scan(jsonColumn[T]{into}); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func (d *Database) readUnits(ctx context.Context, db *sql.DB) error {
	rows, err := db.QueryContext(ctx, `SELECT id, memory_id, priority, status, build_state, content, source, content_hash,
		updated_at, queries_json, must_include_json, evidence_refs_json, tags_json FROM uts ORDER BY id`)
	if err != nil {
		return err
	}
	defer rows.Close()
	type list = jsonColumn[[]string]
	for rows.Next() {
		var u unit.Unit
		err := rows.Scan(&u.ID, &u.MemoryID, &u.Priority, &u.Status, &u.BuildState, &u.Content, &u.Source, &u.ContentHash,
			&u.UpdatedAt, list{&u.Queries}, list{&u.MustInclude}, list{&u.EvidenceRefs}, jsonColumn[python.Value]{&u.Tags})
		if err == nil {
			err = d.add(record.Content{Unit: &u})
		}
		if err != nil {
			return fmt.Errorf("UT %s: %w", u.ID, err)
		}
	}
	return rows.Err()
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
