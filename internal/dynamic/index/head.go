package index

import (
	"bytes"
	"context"

	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/sqlite"
)

// indexHead works out the current version behind one head, and indexes it.
func (r *refresh) indexHead(ctx context.Context, name string) error {
	head, file, err := r.follow(ctx, name)
	if err != nil {
		return err
	}
	if head.Unit != nil && head.Unit.Status == unit.Active {
		if err := r.applyBuilds(ctx, name, head); err != nil {
			return err
		}
	}
	content := python.Dump(head.Content, python.Compact)
	old, err := sqlite.All(ctx, r.tx, (*currentRow).columns, selectCurrent+`WHERE head = ?`, name)
	if err != nil {
		return err
	}
	if len(old) > 0 {
		if old[0].file == file && old[0].version == head.Transaction && bytes.Equal(old[0].content, content) {
			return nil
		}
		if err := r.exec(ctx, `DELETE FROM terms WHERE rowid = ?`, old[0].row); err != nil {
			return err
		}
		if err := r.exec(ctx, `DELETE FROM current WHERE row = ?`, old[0].row); err != nil {
			return err
		}
	}
	if head.Transaction == "" {
		return nil
	}
	err = r.exec(ctx, `INSERT INTO current VALUES(NULL, ?, ?, ?, ?)`, name, file, head.Transaction, content)
	if err != nil || head.Unit == nil || head.Unit.Status != unit.Active {
		return err
	}
	return r.exec(ctx, `INSERT INTO terms(rowid, text) VALUES(last_insert_rowid(), ?)`, termsOf(head.Unit.Document()))
}

// follow reads a head, then follows the log past it for as long as a change
// replaces the version in hand. It returns the last version and its file.
// The side that lost a conflict does not descend from the head, so it stays out.
func (r *refresh) follow(ctx context.Context, name string) (record.Head, string, error) {
	head, err := r.store.ReadHead(name)
	if err != nil && !record.Missing(err) {
		return head, "", err
	}
	file := name
	for seen := map[string]bool{}; !seen[head.Transaction]; {
		seen[head.Transaction] = true
		next, err := sqlite.Texts(ctx, r.tx, `SELECT file FROM changes WHERE head = ? AND replaces = ? ORDER BY file LIMIT 1`, name, head.Transaction)
		if err != nil || len(next) == 0 {
			return head, file, err
		}
		file = next[0]
		if head, err = r.replay(file, name); err != nil {
			return head, file, err
		}
	}
	return head, file, nil
}

// replay returns the head of that name as a transaction leaves it.
func (r *refresh) replay(file, name string) (record.Head, error) {
	if r.replayed[file] == nil {
		t, err := r.store.ReadTransaction(file)
		if err != nil {
			return record.Head{}, err
		}
		r.replayed[file] = map[string]record.Head{}
		for _, change := range t.Changes {
			r.replayed[file][change.HeadFile()] = t.Head(change)
		}
	}
	return r.replayed[file][name], nil
}

// applyBuilds makes an active unit Built if this very version was built.
func (r *refresh) applyBuilds(ctx context.Context, name string, head record.Head) error {
	u := head.Unit
	if hash := u.Hash(); hash != u.ContentHash { // its file was edited by hand
		u.ContentHash, u.BuildState = hash, unit.Pending
	}
	times, err := sqlite.Texts(ctx, r.tx, `SELECT at FROM builds WHERE head = ? AND version = ? AND hash = ? ORDER BY at LIMIT 1`,
		name, head.Transaction, u.ContentHash)
	if len(times) > 0 {
		u.BuildState, u.UpdatedAt = unit.Built, times[0]
	}
	return err
}
