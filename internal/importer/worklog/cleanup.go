package worklog

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/term"
)

// cleanUp lists the rows that have no more use, and with the owner's yes deletes them.
func (r *run) cleanUp(ctx context.Context) error {
	archivedNow := map[int64]bool{}
	for _, memory := range r.updates.Archive {
		archivedNow[memory.ID] = r.DryRun // in a real run the database says so already
	}
	expired := func(memory database.Memory) bool {
		return (memory.Status == database.Archived || archivedNow[memory.ID]) && unusedFor(memory, deleteAfter, r.Now)
	}
	cleanup := &r.report.Cleanup
	var rows []database.Row
	var err error
	if r.Yes && !r.DryRun {
		rows, err = r.db.Delete(ctx, isTest, expired, r.saveBackup)
		cleanup.Deleted = len(rows) > 0
	} else {
		rows, err = r.db.Find(ctx, isTest, expired)
	}
	if err != nil {
		return fault.Unexpected("cleanup_failed", "cannot clean up the worklog: "+r.printable(err.Error())).
			Reassure("no row was deleted").Hint("mend that, then run this again")
	}
	for _, row := range rows {
		cleanup.Rows = append(cleanup.Rows, r.describe(row))
	}
	if len(rows) == 0 || r.Yes || r.DryRun {
		return nil
	}
	// A command spelt out here would lose --db, and delete from another worklog.
	return fault.Decide("needs_yes", "the cleanup would delete "+term.Count(len(rows), "row")).
		Reassure("no row was deleted, and the rest of the sync is done").Hint("run the same command with --cleanup --yes")
}

// saveBackup writes outside the memory, because the rows may hold secrets.
func (r *run) saveBackup(backup []byte) error {
	if err := os.MkdirAll(r.StateDir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(r.StateDir, "worklog-deleted-"+time.Now().UTC().Format("20060102T150405.000000Z")+".sql")
	if err := writeDurably(path, backup, 0o600); err != nil {
		return err
	}
	r.report.Cleanup.Backup = path
	return nil
}
