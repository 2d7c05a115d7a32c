package dynamic

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/files"
)

// batch gives its time under both names that versions of dynamic-memory-cli use.
type batch struct {
	CreatedAt string       `json:"created_at"`
	FrozenAt  string       `json:"frozen_at"`
	Items     []*unit.Unit `json:"items"`
}

// Frozen is the answer of Freeze.
type Frozen struct {
	Status string `json:"status"`
	Count  int    `json:"count"`
	Output string `json:"output"`
}

// Freeze writes the active Pending units to a batch file, for a builder to review.
func (s *Store) Freeze(ctx context.Context, output string) (Frozen, error) {
	active, err := read(ctx, s, func(x *index.Index) ([]index.Current, error) { return activeUnits(ctx, x) })
	if err != nil {
		return Frozen{}, err
	}
	now := time.Now().UTC().Format(timeLayout)
	frozen := batch{CreatedAt: now, FrozenAt: now, Items: []*unit.Unit{}}
	for _, current := range active {
		if current.Unit.BuildState == unit.Pending {
			frozen.Items = append(frozen.Items, current.Unit)
		}
	}
	if output, err = resolve(output); err != nil {
		return Frozen{}, err
	}
	if _, inStore := within(string(s.folder), output); inStore || output == s.oldDatabase() {
		return Frozen{}, python.ValueError("%s is part of the store; write the batch elsewhere", output)
	}
	if err := s.KeepPrivate(output); err != nil {
		return Frozen{}, err
	}
	err = files.Write(output, python.Dump(frozen, python.Indented), 0o644)
	return Frozen{Status: "frozen", Count: len(frozen.Items), Output: output}, err
}

// Built is the answer of Build. With any failure, nothing was built.
type Built struct {
	IDs      []string
	Skipped  []string
	Failures []Failure
}

// Build makes Built every unit of a batch that is still Pending with the frozen
// content, or none if one of them fails its test. It moves no revision.
func (s *Store) Build(ctx context.Context, batch python.Value) (Built, error) {
	items := batch.Get("items")
	if items.Kind != python.List || slices.ContainsFunc(items.Items, func(item python.Value) bool { return item.Kind != python.Dict }) {
		return Built{}, python.ValueError("batch must have an items list of objects; make one with freeze-pending")
	}
	built, err := write(ctx, s, "build-pending", func(t *transaction) (Built, error) { return t.build(ctx, items.Items) })
	if err == nil && len(built.Failures) > 0 {
		err = s.rebuildIndex(ctx)
	}
	return built, err
}

func (t *transaction) build(ctx context.Context, items []python.Value) (Built, error) {
	result := Built{IDs: []string{}, Skipped: []string{}, Failures: []Failure{}}
	unchanged := map[string]index.Current{}
	for _, item := range items {
		current, err := t.index.Reread(ctx, idOf(item))
		if err != nil {
			return result, err
		}
		if u := current.Unit; u != nil && u.Status == unit.Active && u.BuildState == unit.Pending && item.Get("content_hash").Is(u.ContentHash) {
			unchanged[u.ID] = current
		} else {
			result.Skipped = append(result.Skipped, item.Get("id").Str())
		}
	}
	ids := slices.Sorted(maps.Keys(unchanged))
	for _, id := range ids {
		current := unchanged[id]
		failures, err := testUnit(ctx, t.index, current.Unit)
		if err != nil {
			return result, err
		}
		result.Failures = append(result.Failures, failures...)
		t.Builds = append(t.Builds, record.Build{ID: id, Transaction: current.Transaction, ContentHash: current.Unit.ContentHash})
	}
	if len(ids) == 0 || len(result.Failures) > 0 {
		return result, nil
	}
	result.IDs = ids
	return result, t.commit(ctx)
}
