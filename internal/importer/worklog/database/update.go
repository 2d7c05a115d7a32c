package database

import (
	"context"
	"strconv"
	"time"
)

// Updates is what a sync records in the worklog once its files are safe.
type Updates struct {
	Tag     string
	Tagged  []Row
	Promote []Row
	Archive []Memory
	At      time.Time
}

// Apply makes all the updates, or none. Agents may be writing meanwhile: a
// tag that one of them added is kept, and a memory that one used is not archived.
func (db *DB) Apply(ctx context.Context, u Updates) error {
	if len(u.Tagged)+len(u.Promote)+len(u.Archive) == 0 {
		return nil
	}
	return db.transaction(ctx, func() error {
		for _, row := range u.Tagged {
			if err := db.tag(ctx, row, u.Tag); err != nil {
				return err
			}
		}
		for _, row := range u.Promote {
			err := db.exec(ctx, "UPDATE memories SET status = $1, promoted_at = $2 WHERE id = $3",
				Promoted, u.At.UTC().Format(time.DateTime), row.key())
			if err != nil {
				return err
			}
		}
		for _, memory := range u.Archive {
			if err := db.archive(ctx, memory); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r Row) key() string { return strconv.FormatInt(r.ID, 10) }

// reread returns these columns of a row as they are now, and locks the row.
func (db *DB) reread(ctx context.Context, t table, row Row) (current record, found bool, err error) {
	err = db.scan(ctx, t, "WHERE id = $1"+db.lockRow, []string{row.key()}, func(r record) { current, found = r, true })
	return current, found, err
}

func (db *DB) tag(ctx context.Context, row Row, tag string) error {
	current, found, err := db.reread(ctx, table{row.Table, []string{"tags"}}, row)
	if !found {
		return err
	}
	tags := Tags(current.text("tags")).with(tag)
	return db.exec(ctx, "UPDATE "+row.Table+" SET tags = $1 WHERE id = $2", string(tags), row.key())
}

func (db *DB) archive(ctx context.Context, memory Memory) error {
	t, err := db.table(ctx, MemoriesTable)
	if err != nil {
		return err
	}
	current, found, err := db.reread(ctx, t, memory.Row)
	if !found || parseMemory(current) != memory {
		return err
	}
	return db.exec(ctx, "UPDATE memories SET status = $1 WHERE id = $2", Archived, memory.key())
}
