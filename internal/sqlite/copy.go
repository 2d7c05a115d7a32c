package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/files"
)

// ErrChanged says that another program wrote to a database during a read. Trying again may help.
var ErrChanged = errors.New("it changed while it was being read")

// suffixes name the files that together are one database.
var suffixes = [...]string{"", "-wal", "-journal"}

// Stamp returns a text that changes whenever the database at path does, and is
// empty if there is no database.
func Stamp(path string) (stamp string) {
	path = realPath(path)
	for _, suffix := range suffixes {
		if info, err := os.Stat(path + suffix); err == nil {
			stamp += fmt.Sprintf("%s:%d:%d ", suffix, info.Size(), info.ModTime().UnixNano())
		} else if suffix == "" {
			break
		}
	}
	return stamp
}

// realPath follows links, since the other files of a database lie beside the real one.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// ReadCopy calls read with a copy of the database at path, with whatever is still in
// its WAL. It makes the scratch folder anew, and removes it afterwards.
func ReadCopy(path, scratch string, read func(*sql.DB) error) error {
	if err := errors.Join(os.RemoveAll(scratch), os.Mkdir(scratch, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path, copied := realPath(path), filepath.Join(scratch, "copy.db")
	err := whileUnchanged(path, func() error {
		for _, suffix := range suffixes {
			if err := files.Copy(path+suffix, copied+suffix, 0o600); err != nil && (suffix == "" || !errors.Is(err, fs.ErrNotExist)) {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return withDatabase(copied, read)
}

func whileUnchanged(path string, work func() error) error {
	before := Stamp(path)
	err := work()
	if Stamp(path) != before {
		return ErrChanged
	}
	return err
}
