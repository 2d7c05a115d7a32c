package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// postgresConnection uses pgx's low-level client. Text is all that is needed,
// and the rest of pgx would slow the start of every command.
type postgresConnection struct{ conn *pgconn.PgConn }

func openPostgres(ctx context.Context, address string) (*DB, error) {
	if address == "" && os.Getenv("PGUSER") == "" && os.Getenv("PGSERVICE") == "" {
		address = "user=worklog"
	}
	config, err := pgconn.ParseConfig(address)
	if err != nil || splitsPassword(address) {
		// pgconn quotes the address, and cannot always find the password in a malformed one.
		return nil, errors.New("the PostgreSQL address is malformed, or names a file that cannot be read (in a URL, percent-encode / ? # and @)")
	}
	config.Database = cmp.Or(config.Database, "worklog")
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["datestyle"] = "ISO"
	config.RuntimeParams["timezone"] = "UTC"
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	return &DB{
		conn: postgresConnection{conn}, begin: "BEGIN", lockRow: " FOR UPDATE",
		Backend: "postgresql", Name: fmt.Sprintf("%s@%s:%d/%s", config.User, config.Host, config.Port, config.Database),
	}, nil
}

// splitsPassword recognises a URL whose password has a raw "/", "?" or "#". Its
// halves would be taken for a port and a database, and so be shown in errors.
func splitsPassword(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	end := strings.IndexAny(rest, "/?#")
	return end >= 0 && strings.Contains(rest[:end], ":") && !strings.Contains(rest[:end], "@") && strings.Contains(rest[end:], "@")
}

func (c postgresConnection) query(ctx context.Context, statement string, args []string, each func([]sql.NullString)) ([]string, error) {
	bound := make([][]byte, len(args))
	for i, arg := range args {
		bound[i] = []byte(arg)
	}
	result := c.conn.ExecParams(ctx, statement, bound, nil, nil, nil)
	var columns []string
	for _, field := range result.FieldDescriptions() {
		columns = append(columns, field.Name)
	}
	for result.NextRow() {
		values := make([]sql.NullString, len(columns))
		for i, value := range result.Values() {
			values[i] = sql.NullString{String: string(value), Valid: value != nil}
		}
		each(values)
	}
	_, err := result.Close()
	return columns, err
}

func (c postgresConnection) close() error { return c.conn.Close(context.Background()) }
