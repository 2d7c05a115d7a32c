package dynamic

import (
	"cmp"
	"context"
	"slices"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
)

// Show returns the unit with that id, retired or not.
func (s *Store) Show(ctx context.Context, id string) (*unit.Unit, error) {
	return read(ctx, s, func(x *index.Index) (*unit.Unit, error) {
		current, err := x.Unit(ctx, id)
		if err == nil && current.Unit == nil {
			err = ErrNotFound
		}
		return current.Unit, err
	})
}

// List returns every unit, retired or not, highest priority first and then by id.
func (s *Store) List(ctx context.Context) ([]*unit.Unit, error) {
	return read(ctx, s, func(x *index.Index) ([]*unit.Unit, error) {
		all, err := x.Units(ctx)
		units := make([]*unit.Unit, len(all))
		for i, current := range all {
			units[i] = current.Unit
		}
		slices.SortFunc(units, func(a, b *unit.Unit) int {
			return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ID, b.ID))
		})
		return units, err
	})
}

// activeUnits returns the active units by id.
func activeUnits(ctx context.Context, x *index.Index) ([]index.Current, error) {
	all, err := x.Units(ctx)
	active := slices.DeleteFunc(all, func(current index.Current) bool { return current.Unit.Status != unit.Active })
	slices.SortFunc(active, func(a, b index.Current) int { return cmp.Compare(a.Unit.ID, b.Unit.ID) })
	return active, err
}

// schemaVersion is the version of the contract, not of the stored files.
const schemaVersion = 1

// State is what a proposal must be based on.
type State struct {
	SchemaVersion    int          `json:"schema_version"`
	MemoryRevision   int64        `json:"memory_revision"`
	SnapshotRevision int64        `json:"snapshot_revision"`
	CoveredThrough   int64        `json:"covered_through"`
	Snapshot         python.Value `json:"snapshot"`
}

// State returns the revisions, the cursor and the snapshot.
func (s *Store) State(ctx context.Context) (State, error) {
	return read(ctx, s, func(x *index.Index) (State, error) {
		state, _, err := stateOf(ctx, x)
		return state, err
	})
}

// stateOf also returns the transaction that published the snapshot.
func stateOf(ctx context.Context, x *index.Index) (State, string, error) {
	totals, err := x.Totals(ctx)
	if err != nil {
		return State{}, "", err
	}
	state := State{
		SchemaVersion: schemaVersion, MemoryRevision: totals.Memory, SnapshotRevision: totals.Snapshot,
		Snapshot: python.Value{Kind: python.Dict},
	}
	current, err := x.Snapshot(ctx)
	if current.Snapshot != nil {
		state.CoveredThrough, state.Snapshot = current.Snapshot.CoveredThrough, current.Snapshot.State
	}
	return state, current.Transaction, err
}
