package database

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Location says where a worklog is.
type Location struct {
	Postgres bool
	// Address is a file's path, or a connection string that may hold a
	// password. For PostgreSQL, the PG* variables fill in what it leaves out.
	Address string
}

// Locate finds the worklog as the worklog plugin does, unless given names a
// file or a postgres:// URL. Home is the user's home folder.
func Locate(given, home string) Location {
	path := cmp.Or(os.Getenv("WORKLOG_DB"), os.Getenv("WORKLOG_DB_PATH"))
	switch backend := strings.ToLower(os.Getenv("WORKLOG_BACKEND")); {
	case given != "":
		path = given
	case backend == "sqlite":
	case backend == "postgresql", os.Getenv("DATABASE_URL") != "", os.Getenv("PGHOST") != "":
		return Location{Postgres: true, Address: os.Getenv("DATABASE_URL")}
	}
	return Location{
		Postgres: strings.Contains(path, "://"),
		Address:  cmp.Or(path, filepath.Join(home, ".claude", "worklog", "worklog.db")),
	}
}
