package search

import (
	"context"
	"database/sql"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/notes/search/scan"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// Files fall into buckets by path, and the index keeps one sum of stamps for
// each. Comparing sums finds what changed without reading a row per file.
const bucketCount = 256

type bucketSums [bucketCount]uint64

type totals struct {
	passages, length int64
	buckets          bucketSums
}

func (t *totals) load(db *sql.DB) error {
	var sums []byte
	if err := db.QueryRow(`SELECT passages, length, buckets FROM totals`).Scan(&t.passages, &t.length, &sums); err != nil || len(sums) == 0 {
		return err
	}
	_, err := binary.Decode(sums, binary.LittleEndian, t.buckets[:])
	return err
}

func (t *totals) store(tx *sqlite.Tx) error {
	sums, err := binary.Append(nil, binary.LittleEndian, t.buckets[:])
	if err == nil {
		_, err = tx.Exec(`UPDATE totals SET passages = ?, length = ?, buckets = ?`, t.passages, t.length, sums)
	}
	return err
}

func bucketOf(path string) int { return int(scan.Mix(hash(path), 0) % bucketCount) }

// indexed is a row of the notes table.
type indexed struct {
	id, stamp    int64
	path, digest string
}

// refresh makes the index agree with files.
func (ix *Index) refresh(files []scan.File) error {
	var sums bucketSums
	var stale [bucketCount]bool
	for _, file := range files {
		bucket := bucketOf(file.Path)
		sums[bucket] += scan.Mix(hash(file.Path), file.Stamp)
		stale[bucket] = stale[bucket] || file.Stamp == scan.Unsettled
	}
	known := map[string]indexed{}
	for bucket := range stale {
		if stale[bucket] = stale[bucket] || sums[bucket] != ix.totals.buckets[bucket]; stale[bucket] {
			if err := ix.loadBucket(bucket, known); err != nil {
				return err
			}
		}
	}
	if !slices.Contains(stale[:], true) {
		return nil
	}

	gone := maps.Clone(known)
	var changed []scan.File
	for _, file := range files {
		if !stale[bucketOf(file.Path)] {
			continue
		}
		delete(gone, file.Path)
		if file.Stamp == scan.Unsettled || known[file.Path].stamp != signed(file.Stamp) {
			changed = append(changed, file)
		}
	}
	slices.SortFunc(changed, func(a, b scan.File) int { return strings.Compare(a.Path, b.Path) })
	ix.totals.buckets = sums
	return ix.update(changed, known, gone)
}

func (ix *Index) loadBucket(bucket int, into map[string]indexed) error {
	rows, err := sqlite.All(context.Background(), ix.db, func(r *indexed) []any { return []any{&r.path, &r.id, &r.stamp, &r.digest} },
		`SELECT path, id, stamp, digest FROM notes WHERE bucket = ?1`, bucket)
	for _, row := range rows {
		into[row.path] = row
	}
	return err
}

// signed fits a stamp into an SQLite integer.
func signed(stamp uint64) int64 { return int64(stamp) } //nolint:gosec // only the bits matter
