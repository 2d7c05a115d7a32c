// Package sqlite opens SQLite databases, and reads those of other programs
// without disturbing them. It links the driver, so no hook may import it.
package sqlite

import (
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	driver "modernc.org/sqlite"
)

// InMemory is the path of a database that has no file.
const InMemory = ""

// Open opens the database at an absolute path, with one connection. Each option
// is a parameter of its URL, such as "mode=ro" or "_pragma=busy_timeout(5000)".
func Open(path string, options ...string) (*sql.DB, error) {
	name := ":memory:"
	if path != InMemory {
		// As a URL, no part of a path is taken for options. A Windows path lacks the leading slash.
		name = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	db, err := sql.Open("sqlite", name+"?"+strings.Join(options, "&"))
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// ErrRow says that a row does not hold what its table should.
var ErrRow = errors.New("a row is unreadable")

// Failed reports whether err came from a database, and not from the code around it.
func Failed(err error) bool {
	_, fromDriver := errors.AsType[*driver.Error](err)
	return fromDriver || errors.Is(err, ErrRow)
}
