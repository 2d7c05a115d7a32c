// Package sqlite spells a file's path so that SQLite takes none of it for options.
package sqlite

import (
	"net/url"
	"path/filepath"
	"strings"
)

// Of returns the file URL of an absolute path.
func Of(path string) string {
	// A Windows path needs the leading slash that the others already have.
	slashed := filepath.ToSlash(path)
	if !strings.HasPrefix(slashed, "/") {
		slashed = "/" + slashed
	}
	return (&url.URL{Scheme: "file", Path: slashed}).String()
}
