package sqlite_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/sqlite"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// live returns a database that its program holds open, with its one row only in the WAL.
func live(t *testing.T) (path string, db *sql.DB) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "50% #1.db")
	db, err := sqlite.Open(path, "_pragma=journal_mode(WAL)")
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(`CREATE TABLE notes(text); INSERT INTO notes VALUES('one')`)
	check(t, err)
	return path, db
}

func TestAReadThroughALinkSeesTheWALAndLeavesNothing(t *testing.T) {
	for name, readWith := range map[string]func(path, scratch string, read func(*sql.DB) error) error{
		"ReadCopy": sqlite.ReadCopy, "ReadOnly": sqlite.ReadOnly,
	} {
		path, _ := live(t)
		link, scratch := filepath.Join(t.TempDir(), "link.db"), filepath.Join(t.TempDir(), "scratch")
		if err := os.Symlink(path, link); err != nil {
			t.Skip(err)
		}
		before := sqlite.Stamp(path)
		var texts []string
		check(t, readWith(link, scratch, func(db *sql.DB) (err error) {
			texts, err = sqlite.Texts(t.Context(), db, `SELECT text FROM notes`)
			return err
		}))
		if !slices.Equal(texts, []string{"one"}) || before == "" || sqlite.Stamp(link) != before || files.Has(scratch) {
			t.Errorf("%s read %q, and the stamp went from %q to %q", name, texts, before, sqlite.Stamp(link))
		}
	}
}

func TestAWriterThatStartsDuringAnUnlockedReadIsNoticed(t *testing.T) {
	path, db := live(t)
	check(t, db.Close())
	writer, err := sqlite.Open(path)
	check(t, err)
	defer writer.Close()
	err = sqlite.ReadOnly(path, filepath.Join(t.TempDir(), "scratch"), func(*sql.DB) error {
		_, err := writer.Exec(`INSERT INTO notes VALUES('two')`)
		return err
	})
	if !errors.Is(err, sqlite.ErrChanged) {
		t.Errorf("got %v", err)
	}
}

func TestFailedKnowsTheDatabasesOwnErrors(t *testing.T) {
	_, db := live(t)
	for _, query := range []string{`SELECT text FROM missing`, `SELECT NULL`} {
		if _, err := sqlite.Texts(t.Context(), db, query); !sqlite.Failed(err) {
			t.Errorf("%s: %v", query, err)
		}
	}
	if sqlite.Failed(os.ErrNotExist) {
		t.Error("a missing file was blamed on the database")
	}
}
