// Package agentmuxtest makes AgentMux stores for tests and benchmarks.
package agentmuxtest

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/git-memory/git-memory/internal/sqlite"
)

// Agent is the agent of a Row that names none.
const Agent = "6f1c2a9e-53b7-4d08-9c41-7e2b8a5d3f60"

const schema = `
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS db_agent_native_memory_versions (
	id TEXT PRIMARY KEY, agent_id TEXT NOT NULL, filename TEXT NOT NULL, content TEXT NOT NULL, content_hash TEXT NOT NULL,
	source TEXT NOT NULL, source_detail TEXT NOT NULL, session_id TEXT NOT NULL DEFAULT '', parent_version_id TEXT,
	created_at INTEGER NOT NULL)`

// Row is one version of a file.
type Row struct {
	ID, File, Content, Source, Detail, Agent string
	// Second is its time, counted from Epoch.
	Second int64
}

// Epoch is 2026-01-01T00:00:00Z, in Unix seconds.
const Epoch = 1767225600

// Open adds rows to the store at path, making it if needed, and holds it open
// as a running AgentMux does.
func Open(t testing.TB, path string, rows iter.Seq[Row]) *sql.DB {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	db, err := sqlite.Open(path)
	must(err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(schema)
	must(err)
	tx, err := db.Begin()
	must(err)
	for row := range rows {
		_, err := tx.Exec("INSERT INTO db_agent_native_memory_versions VALUES (?, ?, ?, ?, ?, ?, ?, '', NULL, ?)",
			row.ID, cmp.Or(row.Agent, Agent), row.File, row.Content, fmt.Sprintf("%x", sha256.Sum256([]byte(row.Content))),
			cmp.Or(row.Source, "agent"), row.Detail, (Epoch+row.Second)*1000)
		must(err)
	}
	must(tx.Commit())
	return db
}

// Write is Open for an AgentMux that has since quit.
func Write(t testing.TB, path string, rows iter.Seq[Row]) {
	t.Helper()
	if err := Open(t, path, rows).Close(); err != nil {
		t.Fatal(err)
	}
}

// Busy yields count different versions of about 2 KB, dealt round so many files.
func Busy(count, files int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := range count {
			content := fmt.Appendf(nil, "# Topic %d\n\n", i%files)
			for line := i / files; line < i/files+24; line++ {
				content = fmt.Appendf(content, "- On day %d the build of service %d was slow, so we cached its dependencies.\n", line, i%files)
			}
			row := Row{
				ID: fmt.Sprintf("%08x-53b7-4d08-9c41-7e2b8a5d3f60", i), File: fmt.Sprintf("topic-%d.md", i%files),
				Content: string(content), Detail: "{}", Second: int64(i),
			}
			if !yield(row) {
				return
			}
		}
	}
}
