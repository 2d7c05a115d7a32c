// Package search finds passages in a memory's Markdown, as it is on disk now.
//
// The index is a cache in SQLite. FTS5 keeps the posting lists; the ranking is
// done here, because a passage's score depends on its neighbours. Every Open
// brings the index up to date with the files, and rebuilds it if it is damaged.
package search

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/git-memory/git-memory/internal/notes/search/scan"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// The name carries the version of the schema, of the terms, and of how notes are cut into entries.
const (
	databasePrefix = "search-"
	databaseName   = databasePrefix + "4.sqlite"
)

const schema = `
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE,
	bucket INTEGER NOT NULL, stamp INTEGER NOT NULL, digest TEXT NOT NULL);
CREATE INDEX notes_by_bucket ON notes (bucket);
CREATE TABLE passages (place INTEGER PRIMARY KEY, entry TEXT NOT NULL, key TEXT, scope TEXT NOT NULL,
	written INTEGER NOT NULL, line INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX passages_by_entry ON passages (entry);
CREATE INDEX passages_by_key ON passages (key) WHERE key IS NOT NULL;
CREATE VIRTUAL TABLE postings USING fts5(tokens, content='', contentless_delete=1, detail=none,
	tokenize="ascii tokenchars '` + roles + `'");
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(postings, instance);
CREATE TABLE totals (passages INTEGER NOT NULL, length INTEGER NOT NULL, buckets BLOB NOT NULL);
INSERT INTO totals VALUES (0, 0, x'');` + flawsSchema

// A Corpus says what to index.
type Corpus struct {
	Root    string // the work tree
	Cache   string // the folder for the index
	Session string // the note with this device's session entries, relative to Root
	// Within, if set, names the only files and folders at the top that are looked at.
	Within []string

	// Hidden returns those of paths that must not be searched. It is asked only
	// about files that changed, and about all of them when Rules changes.
	Hidden func(paths []string) (map[string]bool, error)
	Rules  string
	// MaxBytes, when above zero, is the size past which a file is not read.
	MaxBytes int64
}

// An Index is an open, current index. One process at a time holds it.
type Index struct {
	corpus Corpus
	lock   *flock.Flock
	file   string // sqlite.InMemory when the cache folder cannot be written
	db     *sql.DB
	totals totals
	seal   string // as it is on disk
}

// Open returns the corpus's index, brought up to date.
func Open(corpus Corpus) (*Index, error) {
	ix := &Index{corpus: corpus, file: filepath.Join(corpus.Cache, databaseName)}
	ix.lock = flock.New(ix.file + ".lock")
	if os.MkdirAll(corpus.Cache, 0o700) != nil || ix.lock.Lock() != nil {
		ix.file = sqlite.InMemory // a read-only memory can still be searched
	}
	listing := make(chan []scan.File, 1)
	go func() { listing <- corpus.list() }()

	err := ix.reopen()
	files := <-listing
	if err == nil {
		err = ix.refresh(files)
	}
	if err != nil {
		err = ix.rebuild(files)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("build the search index: %w", err), ix.release())
	}
	return ix, nil
}

// The database runs without a journal. What stands in for one is the seal: the
// file's size and time when it was last closed in good order. A crash during a
// write, or anything else that touched the file, leaves the seal wrong.
func (ix *Index) currentSeal() string {
	info, err := os.Stat(ix.file)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

func (ix *Index) setSeal(seal string) error {
	if ix.file == sqlite.InMemory || seal == ix.seal {
		return nil
	}
	ix.seal = seal
	// Removing first is quicker: some file systems flush a file that is overwritten.
	if err := os.RemoveAll(ix.file + ".seal"); err != nil || seal == "" {
		return err
	}
	return os.WriteFile(ix.file+".seal", []byte(seal), 0o600)
}

func (ix *Index) reopen() error {
	seal, _ := os.ReadFile(ix.file + ".seal") // a missing seal is a broken one
	if ix.seal = string(seal); ix.file == sqlite.InMemory || ix.seal != ix.currentSeal() {
		return errors.New("the index is not sealed")
	}
	if err := ix.connect(); err != nil {
		return err
	}
	return ix.totals.load(ix.db)
}

func (ix *Index) connect() (err error) {
	ix.db, err = sqlite.Open(ix.file,
		"_pragma=journal_mode(off)", "_pragma=synchronous(off)", "_pragma=locking_mode(exclusive)", "_pragma=cache_size(-32768)")
	return err
}

func (ix *Index) rebuild(files []scan.File) error {
	if ix.db != nil {
		_ = ix.db.Close() // it is about to be deleted
	}
	if err := errors.Join(ix.setSeal(""), os.RemoveAll(ix.file)); err != nil {
		return err
	}
	ix.removeOtherVersions()
	if err := ix.connect(); err != nil {
		return err
	}
	if _, err := ix.db.Exec(schema); err != nil {
		return err
	}
	ix.totals = totals{}
	return ix.refresh(files)
}

// removeOtherVersions deletes the indexes that nothing refreshes any more. They
// would keep the text of a note after it is forgotten.
func (ix *Index) removeOtherVersions() {
	files, _ := os.ReadDir(ix.corpus.Cache) // search works without this
	for _, file := range files {
		if name := file.Name(); strings.HasPrefix(name, databasePrefix) && !strings.HasPrefix(name, databaseName) {
			_ = os.Remove(filepath.Join(ix.corpus.Cache, name))
		}
	}
}

// withRebuild runs read, and once more on a rebuilt index if it fails.
func withRebuild[T any](ix *Index, read func() (T, error)) (T, error) {
	result, err := read()
	if err == nil {
		return result, nil
	}
	if err := ix.rebuild(ix.corpus.list()); err != nil {
		return result, errors.Join(fmt.Errorf("rebuild the search index: %w", err), ix.release())
	}
	return read()
}

// Close lets the next process in.
func (ix *Index) Close() error {
	if ix.db == nil {
		return nil
	}
	err := ix.db.Close()
	if ix.db = nil; err == nil {
		err = ix.setSeal(ix.currentSeal())
	}
	return errors.Join(err, ix.release())
}

// release closes the index without sealing it.
func (ix *Index) release() (err error) {
	if ix.db != nil {
		err, ix.db = ix.db.Close(), nil
	}
	return errors.Join(err, ix.lock.Close())
}
