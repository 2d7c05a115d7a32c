// Package database reads and updates a worklog database, in SQLite or PostgreSQL.
//
// Both servers get the same SQL and hand back text, which is interpreted in
// one place, so the same rows mean the same thing in either.
package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The tables of a worklog.
const (
	KnowledgeTable = "knowledge_base"
	EntriesTable   = "entries"
	MemoriesTable  = "memories"
)

// connection is the little that the two drivers must have in common.
type connection interface {
	// query runs one statement with $1-style arguments, and returns its columns' names.
	query(ctx context.Context, statement string, args []string, each func([]sql.NullString)) ([]string, error)
	close() error
}

// DB is an open worklog.
type DB struct {
	conn connection
	// How this server keeps other writers out of a transaction's rows.
	begin, lockRow string

	// Backend is "sqlite" or "postgresql".
	Backend string
	// Name says which database this is, and never holds a password.
	Name string
}

// Open connects to the database at location, which must exist.
func Open(ctx context.Context, location Location) (*DB, error) {
	if location.Postgres {
		return openPostgres(ctx, location.Address)
	}
	return openSQLite(ctx, location.Address)
}

// Close ends the connection.
func (db *DB) Close() error { return db.conn.close() }

func (db *DB) exec(ctx context.Context, statement string, args ...string) error {
	_, err := db.conn.query(ctx, statement, args, func([]sql.NullString) {})
	return err
}

func (db *DB) transaction(ctx context.Context, work func() error) error {
	if err := db.exec(ctx, db.begin); err != nil {
		return err
	}
	if err := work(); err != nil {
		return errors.Join(err, db.exec(context.WithoutCancel(ctx), "ROLLBACK"))
	}
	return db.exec(ctx, "COMMIT")
}

// record is one row with every column that its table has, as text. The
// variants of the schema differ, and a column that is missing reads as empty.
type record struct {
	columns []string
	values  []sql.NullString
}

func (r record) text(column string) string {
	if i := slices.Index(r.columns, column); i >= 0 {
		return r.values[i].String
	}
	return ""
}

// table is a table's name and columns.
type table struct {
	name    string
	columns []string
}

func (db *DB) table(ctx context.Context, name string, required ...string) (table, error) {
	columns, err := db.conn.query(ctx, "SELECT * FROM "+name+" LIMIT 0", nil, func([]sql.NullString) {})
	if err != nil {
		return table{}, fmt.Errorf("read table %s: %w", name, err)
	}
	for _, column := range append(required, "id") {
		if !slices.Contains(columns, column) {
			return table{}, fmt.Errorf("table %s has no column %s", name, column)
		}
	}
	return table{name, columns}, nil
}

// scan calls each for the rows that the clause selects.
func (db *DB) scan(ctx context.Context, t table, clause string, args []string, each func(record)) error {
	casts := make([]string, len(t.columns))
	for i, column := range t.columns {
		casts[i] = fmt.Sprintf("CAST(%s AS TEXT) AS c%d", identifier(column), i)
	}
	statement := "SELECT " + strings.Join(casts, ", ") + " FROM " + t.name + " " + clause
	_, err := db.conn.query(ctx, statement, args, func(values []sql.NullString) { each(record{t.columns, values}) })
	if err != nil {
		return fmt.Errorf("read table %s: %w", t.name, err)
	}
	return nil
}

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Location says where a worklog is.
type Location struct {
	Postgres bool
	// Address is a file's path, or a connection string that may hold a
	// password. For PostgreSQL, the PG* variables fill in what it leaves out.
	Address string
}

// Locate finds the worklog as the worklog plugin does, unless given names a
// file or a postgres:// URL. Home is the user's home folder.
func Locate(given, home string) Location {
	path := cmp.Or(os.Getenv("WORKLOG_DB"), os.Getenv("WORKLOG_DB_PATH"))
	switch backend := strings.ToLower(os.Getenv("WORKLOG_BACKEND")); {
	case given != "":
		path = given
	case backend == "sqlite":
	case backend == "postgresql", os.Getenv("DATABASE_URL") != "", os.Getenv("PGHOST") != "":
		return Location{Postgres: true, Address: os.Getenv("DATABASE_URL")}
	}
	return Location{
		Postgres: strings.Contains(path, "://"),
		Address:  cmp.Or(path, filepath.Join(home, ".claude", "worklog", "worklog.db")),
	}
}
