package agentmux

import (
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/sqlite"
)

var errChanged = errors.New("it changed while it was being read")

// readOnly lends read the database at path, and leaves every byte in its
// folder as it was. SQLite's mode=ro alone does not: beside a WAL database it
// creates -wal and -shm files, and writes to them.
func readOnly(path, scratch string, read func(*sql.DB) error) error {
	path, err := filepath.EvalSymlinks(path) // the side files lie beside the real one
	if err != nil {
		return err
	}
	wal, err := usesWAL(path)
	switch {
	case err != nil:
		return err
	case !wal:
		return withDatabase(path, "mode=ro", read)
	case !files.Has(path + "-wal"):
		// Nobody has it open. An immutable file is read without locks, so
		// make sure that AgentMux did not start meanwhile and write to it.
		return whileUnchanged(path, func() error { return withDatabase(path, "mode=ro&immutable=1", read) })
	case files.Has(path + "-shm"):
		return withDatabase(path, "mode=ro&readonly_shm=1", read)
	}
	// A log without its index, as a backup leaves it: SQLite must build the index somewhere.
	duplicate := filepath.Join(scratch, "store.db")
	defer func() {
		for _, suffix := range []string{"", "-wal", "-shm"} {
			_ = os.Remove(duplicate + suffix) // the scratch folder goes in any case
		}
	}()
	err = whileUnchanged(path, func() error {
		return errors.Join(copyFile(path, duplicate), copyFile(path+"-wal", duplicate+"-wal"))
	})
	if err != nil {
		return err
	}
	return withDatabase(duplicate, "mode=ro", read)
}

// usesWAL reads the format version in the header of an SQLite file.
func usesWAL(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	var version [1]byte
	if _, err := file.ReadAt(version[:], 18); err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	return version[0] == 2, nil
}

func withDatabase(path, options string, read func(*sql.DB) error) error {
	db, err := sql.Open("sqlite", sqlite.Of(path)+"?"+options+"&_pragma=busy_timeout(5000)")
	if err != nil {
		return err
	}
	return errors.Join(read(db), db.Close())
}

func whileUnchanged(path string, work func() error) error {
	before, err := os.Stat(path)
	if err != nil {
		return err
	}
	err = work()
	if after, statErr := os.Stat(path); statErr != nil || after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime()) {
		return errChanged
	}
	return err
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
