package search

import (
	"context"
	"runtime"
	"strconv"
	"sync"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search/scan"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// A reading is what a changed file holds now.
type reading struct {
	scan.File
	digest   string
	passages []passage // left empty when the digest is the indexed one
	flaw     *notes.Flaw
}

// update indexes the changed files and drops those that are gone.
func (ix *Index) update(changed []scan.File, known, gone map[string]indexed) error {
	var paths []string
	for _, file := range changed {
		if file.Path != ix.corpus.Session {
			paths = append(paths, file.Path)
		}
	}
	hidden, err := ix.corpus.Hidden(paths)
	if err != nil {
		return err
	}
	if err := ix.setSeal(""); err != nil {
		return err
	}
	tx, err := sqlite.Begin(context.Background(), ix.db)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a failure the index is rebuilt
	w := &writer{tx: tx, totals: &ix.totals}
	for _, row := range gone {
		w.remove(row.id)
	}
	for len(changed) > 0 {
		files := changed[:batchOf(changed)]
		changed = changed[len(files):]
		for _, r := range ix.corpus.readAll(files, known, hidden) {
			w.put(r, known[r.Path])
		}
	}
	if w.err != nil {
		return w.err
	}
	if err := ix.totals.store(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// batchOf returns how many of files to hold in memory at once.
func batchOf(files []scan.File) (count int) {
	const mostFiles, enoughBytes = 1024, 4 << 20
	for size := int64(0); count < min(len(files), mostFiles) && size < enoughBytes; count++ {
		size += files[count].Size
	}
	return count
}

func (c Corpus) readAll(files []scan.File, known map[string]indexed, hidden map[string]bool) []reading {
	readings := make([]reading, len(files))
	workers := min(len(files), runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(files); i += workers {
				readings[i] = reading{File: files[i], digest: "hidden"}
				if path := files[i].Path; !hidden[path] {
					readings[i] = c.read(files[i], known[path].digest)
				}
			}
		})
	}
	group.Wait()
	return readings
}

func (c Corpus) read(file scan.File, indexedDigest string) reading {
	content, flaw := c.content(file.Path) // its stamp changes when it becomes readable
	r := reading{File: file, digest: notes.Digest(string(content))}
	if flaw != nil {
		r.digest = flaw.Detail
	} else if len(content) > notes.MaxBytes { // only its start was read, and a unit has no such limit
		r.digest = notes.Digest(r.digest, strconv.FormatUint(file.Stamp, 10))
	}
	if r.digest != indexedDigest {
		note := c.parse(file.Path, content, flaw)
		fitContext(note, int(file.Size))
		r.passages, r.flaw = passagesOf(note.Entries, note.Labels), note.Flaw
	}
	return r
}

// A writer changes rows in one transaction. After its first error it does nothing.
type writer struct {
	tx     *sqlite.Tx
	totals *totals
	err    error
}

func (w *writer) exec(statement string, args ...any) (insertedID int64) {
	if w.err != nil {
		return 0
	}
	result, err := w.tx.ExecContext(context.Background(), statement, args...)
	if w.err = err; err == nil {
		insertedID, w.err = result.LastInsertId()
	}
	return insertedID
}

func (w *writer) put(r reading, old indexed) {
	if r.digest == old.digest {
		w.exec(`UPDATE notes SET stamp = ? WHERE id = ?`, signed(r.Stamp), old.id)
		return
	}
	if old.id != 0 {
		w.remove(old.id)
	}
	// A new id for each version keeps row ids ascending, which FTS5 writes fastest.
	id := w.exec(`INSERT INTO notes (path, bucket, stamp, digest) VALUES (?, ?, ?, ?)`, r.Path, bucketOf(r.Path), signed(r.Stamp), r.digest)
	if r.flaw != nil {
		w.exec(`INSERT INTO flaws VALUES (?, ?, ?)`, id, r.flaw.Reason, r.flaw.Detail)
	}
	for position, p := range r.passages {
		at := placeOf(id, position, p)
		w.exec(`INSERT INTO passages VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?)`, int64(at), p.ID, p.Key, p.Scope, p.written, p.line, p.text)
		w.exec(`INSERT INTO postings (rowid, tokens) VALUES (?, ?)`, int64(at), p.postings)
		w.totals.passages++
		w.totals.length += int64(at.length())
	}
}

func (w *writer) remove(note int64) {
	const ofNote = ` FROM passages WHERE place >= ?1 AND place < ?2`
	first, end := note<<noteShift, (note+1)<<noteShift
	var passages, length int64
	if w.err == nil {
		w.err = w.tx.QueryRow(`SELECT count(*), coalesce(sum(place & ?3), 0)`+ofNote, first, end, maxLength).Scan(&passages, &length)
	}
	w.totals.passages -= passages
	w.totals.length -= length
	w.exec(`DELETE FROM postings WHERE rowid IN (SELECT place`+ofNote+`)`, first, end)
	w.exec(`DELETE`+ofNote, first, end)
	w.exec(`DELETE FROM flaws WHERE note = ?`, note)
	w.exec(`DELETE FROM notes WHERE id = ?`, note)
}
