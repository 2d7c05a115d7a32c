package agentmux

import (
	"context"
	"database/sql"

	"github.com/git-memory/git-memory/internal/sqlite"
)

// row is one row of a store. Its content is good only until the next is read.
type row struct {
	id, file, source, detail string
	createdMS, size          int64
	content                  sql.RawBytes
}

// eachRow visits an agent's rows in the order that they were written. Content
// over limit is left unread.
func eachRow(ctx context.Context, db *sql.DB, agent string, limit int64, visit func(row) error) error {
	columns := func(r *row) []any {
		return []any{&r.id, &r.file, &r.source, &r.detail, &r.createdMS, &r.size, &r.content}
	}
	return sqlite.Each(ctx, db, columns, visit, `
		SELECT ifnull(id, ''), filename, source, ifnull(source_detail, ''), ifnull(CAST(created_at AS INTEGER), 0),
			octet_length(content), CASE WHEN octet_length(content) <= ? THEN content END
		FROM db_agent_native_memory_versions
		WHERE rowid IN (SELECT rowid FROM db_agent_native_memory_versions WHERE agent_id = ?)
		ORDER BY rowid`, limit, agent)
}
