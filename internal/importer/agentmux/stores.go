package agentmux

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/sqlite"
)

// SharedRoot returns the "shared" folder of an AgentMux home. An empty home
// stands for the one that AgentMux itself would use.
func SharedRoot(home string) (string, error) {
	switch {
	case home != "":
	case os.Getenv("AGENTMUX_HOME_OVERRIDE") != "":
		home = os.Getenv("AGENTMUX_HOME_OVERRIDE")
	case os.Getenv("AGENTMUX_SHARED_DIR") != "":
		return filepath.Abs(os.Getenv("AGENTMUX_SHARED_DIR"))
	case os.Getenv("AGENTMUX_DATA_HOME") != "":
		home = os.Getenv("AGENTMUX_DATA_HOME")
	default:
		user, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		home = filepath.Join(user, ".agentmux")
	}
	return filepath.Abs(filepath.Join(home, "shared"))
}

// Store is one AgentMux database.
type Store struct {
	Path string `json:"path"`
	// Rows counts this agent's rows in it.
	Rows int `json:"rows"`
	// Problem says why it was skipped.
	Problem string `json:"problem,omitempty"`
}

// findStores lists the stores of all four layouts, and the folders that may
// hold one but cannot be searched.
func findStores(shared string) []Store {
	var stores []Store
	look := func(path string) {
		if _, err := os.Stat(path); err == nil || os.IsPermission(err) {
			stores = append(stores, Store{Path: path})
		}
	}
	subfolders := func(dir string) []string {
		entries, err := os.ReadDir(dir)
		if os.IsPermission(err) {
			stores = append(stores, Store{Path: dir, Problem: "permission denied"})
		}
		var folders []string
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				folders = append(folders, path)
			}
		}
		return folders
	}
	const identityStore = "identity-store.db"
	home := filepath.Dir(shared)
	look(filepath.Join(shared, "store.db"))
	for _, channel := range subfolders(filepath.Join(home, "channels")) {
		look(filepath.Join(channel, identityStore))
	}
	for _, branch := range subfolders(filepath.Join(home, "dev")) {
		look(filepath.Join(branch, identityStore))
		for _, instance := range subfolders(branch) {
			look(filepath.Join(instance, identityStore))
		}
	}
	return stores
}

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
