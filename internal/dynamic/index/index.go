// Package index keeps a SQLite cache of a dynamic store: the current version
// of every unit, the revisions, and the terms that make a search quick. All of
// it is derived from the store's files, and it can be deleted at any time.
package index

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// file has the schema's version in its name, so two versions never meet.
const file = layout.Cache + "/index-v1.sqlite3"

const schema = `
CREATE TABLE folders(name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files(folder TEXT, name TEXT, stamp TEXT NOT NULL, PRIMARY KEY(folder, name)) WITHOUT ROWID;

CREATE TABLE log(file TEXT PRIMARY KEY, memory INTEGER NOT NULL, snapshot INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE changes(head TEXT, replaces TEXT, file TEXT, PRIMARY KEY(head, replaces, file)) WITHOUT ROWID;
CREATE INDEX changes_by_file ON changes(file);
CREATE TABLE builds(head TEXT, version TEXT, hash TEXT, file TEXT, at TEXT NOT NULL,
	PRIMARY KEY(head, version, hash, file)) WITHOUT ROWID;
CREATE INDEX builds_by_file ON builds(file);

CREATE TABLE totals(transactions INTEGER, memory INTEGER, snapshot INTEGER);
INSERT INTO totals VALUES(0, 0, 0);
CREATE TRIGGER logged AFTER INSERT ON log BEGIN
	UPDATE totals SET transactions = transactions + 1, memory = memory + new.memory, snapshot = snapshot + new.snapshot;
END;
CREATE TRIGGER unlogged AFTER DELETE ON log BEGIN
	UPDATE totals SET transactions = transactions - 1, memory = memory - old.memory, snapshot = snapshot - old.snapshot;
END;

CREATE TABLE current(row INTEGER PRIMARY KEY, head TEXT NOT NULL UNIQUE, file TEXT NOT NULL,
	version TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX behind ON current(head) WHERE file != head;
CREATE VIRTUAL TABLE terms USING fts5(text, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '_'");
PRAGMA user_version = 1;`

// Index is an open cache. Between two calls of Refresh it shows one state of
// the store, whatever other processes do.
type Index struct {
	store record.Folder
	db    *sql.DB
	tx    *sqlite.Tx
}

// Open opens the store's cache, and brings it up to date. Hold the store's lock until it returns.
func Open(ctx context.Context, store record.Folder) (*Index, error) {
	return open(ctx, store, store.Path(file), "_pragma=busy_timeout(30000)", "_pragma=journal_mode(WAL)", "_pragma=synchronous(NORMAL)")
}

// OpenInMemory reads every file of the store into an index that neither uses nor writes the cache.
func OpenInMemory(ctx context.Context, store record.Folder) (*Index, error) {
	return open(ctx, store, sqlite.InMemory)
}

func open(ctx context.Context, store record.Folder, path string, options ...string) (*Index, error) {
	db, err := sqlite.Open(path, options...)
	if err != nil {
		return nil, err
	}
	x := &Index{store: store, db: db}
	version, err := x.begin(ctx)
	if err == nil && version == 0 {
		err = x.exec(ctx, schema)
	}
	if err != nil {
		err = fmt.Errorf("open the index: %w", err)
	} else {
		err = x.Refresh(ctx)
	}
	if err != nil {
		x.Close()
		return nil, err
	}
	return x, nil
}

// begin starts a transaction, and pins its view by reading the schema's version.
func (x *Index) begin(ctx context.Context) (version int, err error) {
	if x.tx, err = sqlite.Begin(ctx, x.db); err != nil {
		return 0, err
	}
	err = x.tx.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version)
	return version, err
}

// Close releases the index. It reports no error, since a damaged cache is rebuilt.
func (x *Index) Close() {
	if x.tx != nil {
		_ = x.tx.Rollback()
	}
	_ = x.db.Close()
}

// Discard deletes the store's cache, which the next Open makes again.
func Discard(store record.Folder) error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.RemoveAll(store.Path(file + suffix)); err != nil {
			return err
		}
	}
	return nil
}

func (x *Index) exec(ctx context.Context, query string, args ...any) error {
	_, err := x.tx.ExecContext(ctx, query, args...)
	return err
}
