package index

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// Refresh brings the index up to date with the store's files.
func (x *Index) Refresh(ctx context.Context) error {
	r := x.newRefresh()
	if err := r.folders(ctx); err != nil {
		return err
	}
	for _, head := range slices.Sorted(maps.Keys(r.heads)) {
		if err := r.indexHead(ctx, head); err != nil {
			return err
		}
	}
	if err := x.tx.Commit(); err != nil {
		return err
	}
	_, err := x.begin(ctx)
	return err
}

// Reread returns a unit as its file has it now. Unlike Refresh, it also finds
// an edit that was made in place, so a writer never overwrites one unseen.
func (x *Index) Reread(ctx context.Context, id string) (Current, error) {
	if err := x.newRefresh().indexHead(ctx, layout.UnitFile(id)); err != nil {
		return Current{}, err
	}
	return x.Unit(ctx, id)
}

func (x *Index) newRefresh() *refresh {
	return &refresh{Index: x, heads: map[string]bool{}, replayed: map[string]map[string]record.Head{}}
}

type refresh struct {
	*Index
	// heads are those whose current version may have changed.
	heads map[string]bool
	// replayed keeps the heads that a transaction leads to, by its file and then by theirs.
	replayed map[string]map[string]record.Head
}

func (r *refresh) folders(ctx context.Context) error {
	before, err := r.stamps(ctx, `SELECT name, stamp FROM folders`)
	if err != nil {
		return err
	}
	now, err := folderStamps(r.store)
	if err != nil {
		return err
	}
	for _, folder := range now.changedSince(before) {
		if err := r.files(ctx, folder); err != nil {
			return err
		}
		stamp, exists := now[folder]
		if old, known := before[folder]; !exists {
			err = r.exec(ctx, `DELETE FROM folders WHERE name = ?`, folder)
		} else if !known || old != stamp {
			err = r.exec(ctx, `REPLACE INTO folders VALUES(?, ?)`, folder, stamp)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *refresh) files(ctx context.Context, folder string) error {
	before, err := r.stamps(ctx, `SELECT name, stamp FROM files WHERE folder = ?`, folder)
	if err != nil {
		return err
	}
	now, err := fileStamps(r.store, folder)
	if err != nil {
		return err
	}
	for _, name := range now.changedSince(before) {
		stamp, exists := now[name]
		if err := r.file(ctx, name, exists); err != nil {
			return err
		}
		if exists {
			err = r.exec(ctx, `REPLACE INTO files VALUES(?, ?, ?)`, path.Dir(name), name, stamp)
		} else {
			err = r.exec(ctx, `DELETE FROM files WHERE folder = ? AND name = ?`, path.Dir(name), name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *refresh) file(ctx context.Context, name string, exists bool) error {
	if !strings.HasPrefix(name, layout.Log+"/") {
		r.heads[name] = true
		return nil
	}
	if err := r.forgetTransaction(ctx, name); err != nil || !exists {
		return err
	}
	return r.learnTransaction(ctx, name)
}

func (r *refresh) forgetTransaction(ctx context.Context, file string) error {
	for _, query := range []string{
		`DELETE FROM changes WHERE file = ? RETURNING head`,
		`DELETE FROM builds WHERE file = ? RETURNING head`,
	} {
		heads, err := sqlite.Texts(ctx, r.tx, query, file)
		if err != nil {
			return err
		}
		for _, head := range heads {
			r.heads[head] = true
		}
	}
	return r.exec(ctx, `DELETE FROM log WHERE file = ?`, file)
}

func (r *refresh) learnTransaction(ctx context.Context, file string) error {
	t, err := r.store.ReadTransaction(file)
	if err != nil {
		return err
	}
	for _, change := range t.Changes {
		head := change.HeadFile()
		r.heads[head] = true
		if err := r.exec(ctx, `REPLACE INTO changes VALUES(?, ?, ?)`, head, change.Replaces, file); err != nil {
			return err
		}
	}
	for _, build := range t.Builds {
		head := layout.UnitFile(build.ID)
		r.heads[head] = true
		if err := r.exec(ctx, `REPLACE INTO builds VALUES(?, ?, ?, ?, ?)`, head, build.Transaction, build.ContentHash, file, t.At); err != nil {
			return err
		}
	}
	return r.exec(ctx, `INSERT INTO log VALUES(?, ?, ?)`, file, t.Adds.Memory, t.Adds.Snapshot)
}
