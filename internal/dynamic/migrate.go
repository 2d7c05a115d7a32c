package dynamic

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// seenDatabase remembers the old database's stamp and the id of its migration,
// so that it is read once and not by every command.
const seenDatabase = layout.Cache + "/old-database"

// migrate copies the old database into a store that has no history yet.
func (s *Store) migrate(ctx context.Context, x *index.Index) error {
	stamp := sqlite.Stamp(s.oldDatabase())
	if stamp == "" {
		return nil
	}
	totals, err := x.Totals(ctx)
	if err != nil {
		return err
	}
	if totals.Transactions > 0 {
		s.warnIfNotMigrated(ctx, stamp)
		return nil
	}
	database, id, err := s.readOldDatabase(ctx, stamp)
	if err != nil || id == "" {
		return err
	}
	if err := s.writeMigration(database, id); err != nil {
		return err
	}
	return x.Refresh(ctx)
}

// writeMigration writes the transaction last. Until then the store has no
// history, so after a kill the next command starts over.
func (s *Store) writeMigration(database oldData, id string) error {
	heads := make([]record.Head, len(database.Contents))
	for i, content := range database.Contents {
		heads[i] = record.Head{Version: record.Version, Transaction: id, Content: content}
	}
	if err := s.ignorePrivateFiles(); err != nil {
		return err
	}
	if err := s.writeHeads(heads); err != nil {
		return err
	}
	if err := s.warnOfSecrets(heads); err != nil {
		return err
	}
	return s.writeTransaction(&record.Transaction{Version: record.Version, ID: id, Command: "migrate", Adds: database.Revisions})
}

// readOldDatabase also returns the id of the migration, or "" for an empty
// database. The id comes from the content alone, so two devices that migrate
// the same database write the same files.
func (s *Store) readOldDatabase(ctx context.Context, stamp string) (database oldData, id string, err error) {
	if database, err = readOldData(ctx, s.oldDatabase(), s.folder.Path(layout.Cache+"/migration")); err != nil {
		return database, "", err
	}
	if len(database.Contents) > 0 {
		sum := sha256.Sum256(python.Dump(database, python.Compact))
		id = fmt.Sprintf("migration-%x", sum[:6])
	}
	return database, id, s.writeFile(s.folder.Path(seenDatabase), []byte(stamp+"\n"+id))
}

// warnIfNotMigrated speaks up about a database that the Python tool went on
// writing to, or that was already here when a pull brought the store.
func (s *Store) warnIfNotMigrated(ctx context.Context, stamp string) {
	seen, _ := os.ReadFile(s.folder.Path(seenDatabase))
	id, known := strings.CutPrefix(string(seen), stamp+"\n")
	if !known {
		var err error
		if _, id, err = s.readOldDatabase(ctx, stamp); err != nil {
			s.warn(err.Error())
		}
	}
	if _, err := os.Stat(s.folder.Path(layout.LogFile(id))); id != "" && err != nil {
		s.warn(s.oldDatabase() + " is not what this store was made from, and is not read; move it to an empty root to migrate it there")
	}
}
