package database

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

const backupHeader = "-- git-memory worklog backup, version 1\n-- To put these rows back, run this file with sqlite3 or psql.\n"

// Find returns the entries and memories that the two functions pick.
func (db *DB) Find(ctx context.Context, entry func(Entry) bool, memory func(Memory) bool) ([]Row, error) {
	rows, _, err := db.pick(ctx, entry, memory, "")
	return rows, err
}

func (db *DB) pick(ctx context.Context, entry func(Entry) bool, memory func(Memory) bool, lock string) (rows []Row, inserts []byte, err error) {
	for _, name := range []string{EntriesTable, MemoriesTable} {
		t, err := db.table(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		err = db.scan(ctx, t, "ORDER BY id"+lock, nil, func(r record) {
			if name == EntriesTable && entry(parseEntry(r)) || name == MemoriesTable && memory(parseMemory(r)) {
				rows, inserts = append(rows, parseRow(name, r)), append(inserts, insertStatement(name, r)...)
			}
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return rows, inserts, nil
}

// Delete removes what Find would return, and returns it. Nothing is removed
// unless save has stored the backup: SQL that inserts the rows again.
func (db *DB) Delete(ctx context.Context, entry func(Entry) bool, memory func(Memory) bool, save func(backup []byte) error) ([]Row, error) {
	var deleted []Row
	backup := []byte(backupHeader)
	remove := func(name string, picked func(record) bool) error {
		t, err := db.table(ctx, name)
		if err != nil {
			return err
		}
		before := len(deleted)
		err = db.scan(ctx, t, "ORDER BY id"+db.lockRow, nil, func(r record) {
			if picked(r) {
				deleted = append(deleted, parseRow(name, r))
				backup = append(backup, insertStatement(name, r)...)
			}
		})
		if err != nil {
			return err
		}
		for _, row := range deleted[before:] {
			if err := db.exec(ctx, "DELETE FROM "+name+" WHERE id = $1", row.key()); err != nil {
				return err
			}
		}
		return nil
	}
	err := db.transaction(ctx, func() error {
		if err := remove(EntriesTable, func(r record) bool { return entry(parseEntry(r)) }); err != nil {
			return err
		}
		if err := remove(MemoriesTable, func(r record) bool { return memory(parseMemory(r)) }); err != nil {
			return err
		}
		if len(deleted) == 0 {
			return nil
		}
		return save(backup)
	})
	if err != nil {
		return nil, err
	}
	return deleted, nil
}

func insertStatement(table string, r record) string {
	columns, values := slices.Clone(r.columns), make([]string, len(r.values))
	for i := range columns {
		columns[i], values[i] = identifier(columns[i]), literal(r.values[i])
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s);\n", table, strings.Join(columns, ", "), strings.Join(values, ", "))
}

func literal(value sql.NullString) string {
	if !value.Valid {
		return "NULL"
	}
	// Only SQLite can hold a NUL, so only SQLite meets its own char().
	return "'" + strings.NewReplacer("'", "''", "\x00", "' || char(0) || '").Replace(value.String) + "'"
}
