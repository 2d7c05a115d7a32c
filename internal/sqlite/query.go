package sqlite

import (
	"context"
	"database/sql"
	"fmt"
)

// A Querier is a database or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Each reads each row of a query into the columns of a new T, and visits it.
func Each[T any](ctx context.Context, db Querier, columns func(*T) []any, visit func(T) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return fmt.Errorf("%w: %w", ErrRow, err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// All returns the rows that Each would visit.
func All[T any](ctx context.Context, db Querier, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	err = Each(ctx, db, columns, func(row T) error {
		all = append(all, row)
		return nil
	}, query, args...)
	return all, err
}

// Texts returns the result of a query with one column.
func Texts(ctx context.Context, db Querier, query string, args ...any) ([]string, error) {
	return All(ctx, db, func(text *string) []any { return []any{text} }, query, args...)
}

// A Tx is a transaction that compiles each statement once: filling an index runs the same few many times.
type Tx struct {
	*sql.Tx
	statements map[string]*sql.Stmt
}

// Begin starts a transaction.
func Begin(ctx context.Context, db *sql.DB) (*Tx, error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	return &Tx{tx, map[string]*sql.Stmt{}}, nil
}

func (tx *Tx) prepared(ctx context.Context, query string) (_ *sql.Stmt, err error) {
	if tx.statements[query] == nil {
		tx.statements[query], err = tx.PrepareContext(ctx, query)
	}
	return tx.statements[query], err
}

// ExecContext runs a statement.
func (tx *Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := tx.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

// QueryContext runs a query.
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := tx.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}
