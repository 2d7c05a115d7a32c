package sqlite

import (
	"database/sql"
	"errors"
	"io"
	"os"

	"github.com/git-memory/git-memory/internal/files"
)

// ReadOnly calls read with the database at path, and leaves every byte in
// its folder as it was. SQLite's mode=ro alone does not: beside a WAL database it
// creates -wal and -shm files, and writes to them. Only if it must does it fall
// back on ReadCopy, which fails while a writer is busy.
func ReadOnly(path, scratch string, read func(*sql.DB) error) error {
	path = realPath(path)
	wal, err := usesWAL(path)
	switch {
	case err != nil:
		return err
	case !wal:
		return withDatabase(path, read, "mode=ro")
	case !files.Has(path + "-wal"):
		// Nobody has it open. An immutable file is read without locks, so
		// make sure that its program did not start meanwhile and write to it.
		return whileUnchanged(path, func() error { return withDatabase(path, read, "mode=ro", "immutable=1") })
	case files.Has(path + "-shm"):
		return withDatabase(path, read, "mode=ro", "readonly_shm=1")
	}
	// A log without its index, as a backup leaves it: SQLite must build the index somewhere.
	return ReadCopy(path, scratch, read)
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

func withDatabase(path string, read func(*sql.DB) error, options ...string) error {
	db, err := Open(path, append(options, "_pragma=busy_timeout(5000)")...)
	if err != nil {
		return err
	}
	return errors.Join(read(db), db.Close())
}
