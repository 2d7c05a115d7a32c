package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/sqlite"
)

type sqliteConnection struct {
	pool *sql.DB
	conn *sql.Conn
}

func openSQLite(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	pool, err := sqlite.Open(path, "mode=rw", "_pragma=busy_timeout(30000)")
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	return &DB{conn: sqliteConnection{pool, conn}, begin: "BEGIN IMMEDIATE", Backend: "sqlite", Name: path}, nil
}

func (c sqliteConnection) query(ctx context.Context, statement string, args []string, each func([]sql.NullString)) ([]string, error) {
	bound := make([]any, len(args))
	for i, arg := range args {
		bound[i] = arg
	}
	rows, err := c.conn.QueryContext(ctx, statement, bound...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	targets := make([]any, len(columns))
	for rows.Next() {
		values := make([]sql.NullString, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		each(values)
	}
	return columns, rows.Err()
}

func (c sqliteConnection) close() error { return errors.Join(c.conn.Close(), c.pool.Close()) }
