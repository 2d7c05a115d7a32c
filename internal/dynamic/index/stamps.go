package index

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// stamps says, for each name, what a file or folder looked like from outside.
// Git replaces a file by making a new one, which moves its folder's time. So
// whatever a pull did is found by looking at 512 folders at most.
type stamps map[string]string

// unsure is the stamp of something that could still change without its time
// moving. It never counts as unchanged.
const unsure = ""

func stampOf(info fs.FileInfo, now time.Time) string {
	tick := 50 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 3 * time.Second // a file system that keeps whole seconds, or two
	}
	if now.Sub(info.ModTime()).Abs() < tick {
		return unsure
	}
	return strconv.FormatInt(info.ModTime().UnixNano(), 36) + " " + strconv.FormatInt(info.Size(), 36)
}

// stamps returns the result of a query for names and their stamps.
func (x *Index) stamps(ctx context.Context, query string, args ...any) (stamps, error) {
	pairs, err := sqlite.All(ctx, x.tx, func(pair *[2]string) []any { return []any{&pair[0], &pair[1]} }, query, args...)
	byName := make(stamps, len(pairs))
	for _, pair := range pairs {
		byName[pair[0]] = pair[1]
	}
	return byName, err
}

// changedSince returns the names that are new, gone or perhaps different.
func (s stamps) changedSince(before stamps) []string {
	var names []string
	for name, stamp := range s {
		if stamp == unsure || stamp != before[name] {
			names = append(names, name)
		}
	}
	for name := range before {
		if _, kept := s[name]; !kept {
			names = append(names, name)
		}
	}
	return names
}

// folderStamps looks at every folder that can hold a head or a transaction.
func folderStamps(store record.Folder) (stamps, error) {
	found := stamps{".": unsure}
	for _, parent := range []string{layout.Units, layout.Log} {
		if err := found.add(store, parent, fs.ModeDir, func(name string) bool { return len(name) == 2 }); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// fileStamps looks at a folder's heads or transactions, and not at what editors leave beside them.
func fileStamps(store record.Folder, folder string) (stamps, error) {
	found := stamps{}
	return found, found.add(store, folder, 0, func(name string) bool {
		if folder == "." {
			return name == layout.Snapshot
		}
		return strings.HasSuffix(name, ".json") && !strings.ContainsAny(strings.TrimSuffix(name, ".json"), ". _")
	})
}

func (s stamps) add(store record.Folder, folder string, kind fs.FileMode, wanted func(name string) bool) error {
	now := time.Now()
	dir, err := os.Open(store.Path(folder))
	if record.Missing(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer dir.Close()
	entries, err := dir.Readdir(0)
	if err != nil {
		return err
	}
	for _, info := range entries {
		if !wanted(info.Name()) {
			continue
		}
		name := path.Join(folder, info.Name())
		if info.Mode().Type() != kind {
			return record.Damaged(store.Path(name), errors.New("it is a link or another kind of file that a store never has there"))
		}
		s[name] = stampOf(info, now)
	}
	return nil
}
