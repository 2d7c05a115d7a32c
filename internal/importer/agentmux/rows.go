package agentmux

import (
	"context"
	"database/sql"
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
	rows, err := db.QueryContext(ctx, `
		SELECT ifnull(id, ''), filename, source, ifnull(source_detail, ''), ifnull(CAST(created_at AS INTEGER), 0),
			octet_length(content), CASE WHEN octet_length(content) <= ? THEN content END
		FROM db_agent_native_memory_versions
		WHERE rowid IN (SELECT rowid FROM db_agent_native_memory_versions WHERE agent_id = ?)
		ORDER BY rowid`, limit, agent)
	if err != nil {
		return err
	}
	defer rows.Close()
	var r row
	for rows.Next() {
		if err := rows.Scan(&r.id, &r.file, &r.source, &r.detail, &r.createdMS, &r.size, &r.content); err != nil {
			return err
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return rows.Err()
}

// agentsIn lists the agents that have history in a store.
func agentsIn(ctx context.Context, db *sql.DB) ([]string, error) {
	rows, err := db.QueryContext(ctx, "SELECT DISTINCT agent_id FROM db_agent_native_memory_versions")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var agents []string
	for rows.Next() {
		var agent string
		if err := rows.Scan(&agent); err != nil {
			return nil, err
		}
		agents = append(agents, agent)
	}
	return agents, rows.Err()
}
