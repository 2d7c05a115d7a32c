package dynamic

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
)

// timeLayout is Python's isoformat of a time in UTC.
const timeLayout = "2006-01-02T15:04:05.000000-07:00"

// transaction gathers one command's changes. Nothing is written before commit.
type transaction struct {
	record.Transaction
	store *Store
	index *index.Index
	// staged gives the place in Changes of each unit that has been put.
	staged map[string]int
}

// write runs a command that may change the store, with every other writer locked out.
func write[T any](ctx context.Context, s *Store, command string, change func(*transaction) (T, error)) (T, error) {
	unlock, err := s.lockMemory()
	if err != nil {
		return *new(T), err
	}
	defer unlock()
	return locked(ctx, s, func(x *index.Index, _ func()) (T, error) {
		// Do this first: a killed command that is run again may be refused as a repeat.
		if _, err := s.catchUpHeads(ctx, x); err != nil {
			return *new(T), err
		}
		now, unique := time.Now().UTC(), make([]byte, 6)
		_, _ = rand.Read(unique) // documented never to fail
		return change(&transaction{
			Transaction: record.Transaction{
				Version: record.Version,
				ID:      fmt.Sprintf("%s-%x", now.Format("20060102-150405"), unique),
				Command: command,
				At:      now.Format(timeLayout),
			},
			store: s, index: x, staged: map[string]int{},
		})
	})
}

// unit returns a unit as the transaction has left it so far, or nil.
func (t *transaction) unit(ctx context.Context, id string) (*unit.Unit, error) {
	if place, ok := t.staged[id]; ok {
		return t.Changes[place].Unit, nil
	}
	current, err := t.index.Reread(ctx, id)
	return current.Unit, err
}

// put stages a new version of a unit.
func (t *transaction) put(ctx context.Context, u unit.Unit) error {
	t.Adds.Memory = 1
	if place, ok := t.staged[u.ID]; ok {
		t.Changes[place].Unit = &u
		return nil
	}
	current, err := t.index.Reread(ctx, u.ID)
	t.staged[u.ID] = len(t.Changes)
	t.Changes = append(t.Changes, record.Change{Replaces: current.Transaction, Content: record.Content{Unit: &u}})
	return err
}

// retire stages a unit's retirement, and reports whether there is such a unit.
// As in the contract, its hash and build state stay as they were.
func (t *transaction) retire(ctx context.Context, id string) (bool, error) {
	current, err := t.unit(ctx, id)
	if current == nil {
		return false, err
	}
	retired := *current
	retired.Status, retired.UpdatedAt = unit.Retired, t.At
	return true, t.put(ctx, retired)
}

func (t *transaction) commit(ctx context.Context) error {
	if err := t.store.refuseUnsyncable(&t.Transaction); err != nil {
		return err
	}
	if err := t.store.ignorePrivateFiles(); err != nil {
		return err
	}
	if err := t.store.writeTransaction(&t.Transaction); err != nil {
		return err
	}

	// The change is saved now. The next command redoes whatever fails below.
	heads := make([]record.Head, len(t.Changes))
	for i, change := range t.Changes {
		heads[i] = t.Head(change)
	}
	err := t.store.writeHeads(heads)
	if err == nil {
		err = t.index.Refresh(ctx)
	}
	if err != nil {
		t.store.warn(fmt.Sprintf("the change is saved, but tidying up after it failed: %v", err))
	}
	return nil
}
