package notes

import (
	"os"
	"path"
	"path/filepath"
	"strconv"
	"time"
)

// A tombstone is a file that says an entry was forgotten up to one version. It
// still hides that version if a merge brings it back in another file, but never
// a later one. Its name is all that counts, so it never conflicts.
const (
	tombstones = ".memory/forgotten"
	// TombstoneContent gives the version of the format.
	TombstoneContent = `{"version":1}` + "\n"
)

// Tombstone returns the path of the file that buries e and its earlier versions.
func (e Entry) Tombstone() string {
	return path.Join(tombstones, e.ID, strconv.FormatInt(e.Time.UnixMilli(), 10))
}

// Tombstones returns the paths of an id's tombstones in the work tree at root.
func Tombstones(root, id string) []string {
	if !IsID(id) {
		return nil
	}
	files, _ := os.ReadDir(filepath.Join(root, tombstones, id)) // most ids have none
	var paths []string
	for _, file := range files {
		paths = append(paths, path.Join(tombstones, id, file.Name()))
	}
	return paths
}

// ForgottenAt returns the time of an id's last forgotten version, or the zero time.
func ForgottenAt(root, id string) time.Time {
	var last time.Time
	for _, file := range Tombstones(root, id) {
		if millis, err := strconv.ParseInt(path.Base(file), 10, 64); err == nil && time.UnixMilli(millis).After(last) {
			last = time.UnixMilli(millis).UTC()
		}
	}
	return last
}

// Forgotten reports whether a tombstone in the work tree at root buries e.
func (e Entry) Forgotten(root string) bool {
	return e.Marked && !e.Time.IsZero() && e.Time.UnixMilli() <= ForgottenAt(root, e.ID).UnixMilli()
}
