//go:build !unix

package scan

import (
	"io/fs"
	"os"
)

// statIn costs nothing on Windows, where a folder's listing has the times.
func statIn(_ *os.File, entry fs.DirEntry) (status, error) {
	info, err := entry.Info()
	if err != nil {
		return status{}, err
	}
	modified := info.ModTime().UnixNano()
	return status{size: info.Size(), modified: modified, changed: modified}, nil
}
