package dynamic

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
)

// stateFailure is the id of a failure that concerns the state, not a unit.
const stateFailure = "(state)"

// Failure is a query that did not bring back its own unit as the files have it.
type Failure struct {
	ID    string `json:"id"`
	Query string `json:"query"`
}

// TestReport is the answer of Test.
type TestReport struct {
	Total     int       `json:"total"`
	Failed    int       `json:"failed"`
	Failures  []Failure `json:"failures"`
	BuiltOnly bool      `json:"built_only"`
}

// Test reads every file of the store and checks the index against them: each
// query of each active unit must find that unit, and the index must hold
// nothing else. After a failure it rebuilds the index.
func (s *Store) Test(ctx context.Context, builtOnly bool) (TestReport, error) {
	report, err := locked(ctx, s, func(x *index.Index, unlock func()) (TestReport, error) {
		truth, err := index.OpenInMemory(ctx, s.folder)
		if err != nil {
			return TestReport{}, err
		}
		defer truth.Close()
		unlock()
		report := TestReport{Failures: []Failure{}, BuiltOnly: builtOnly}
		if err := report.testUnits(ctx, x, truth); err != nil {
			return report, err
		}
		return report, report.testState(ctx, x, truth)
	})
	report.Failed = len(report.Failures)
	if err == nil && report.Failed > 0 {
		err = s.rebuildIndex(ctx)
	}
	return report, err
}

func (r *TestReport) testUnits(ctx context.Context, x, truth *index.Index) error {
	stored, err := unitsByID(ctx, truth)
	if err != nil {
		return err
	}
	indexed, err := unitsByID(ctx, x)
	if err != nil {
		return err
	}
	all := maps.Clone(indexed)
	maps.Copy(all, stored)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		u := all[id]
		if !reflect.DeepEqual(stored[id], indexed[id]) {
			r.Total += len(u.Queries)
			for _, query := range u.Queries {
				r.Failures = append(r.Failures, Failure{ID: id, Query: query})
			}
		} else if u.Status == unit.Active && (!r.BuiltOnly || u.BuildState == unit.Built) {
			r.Total += len(u.Queries)
			failures, err := testUnit(ctx, x, u)
			if err != nil {
				return err
			}
			r.Failures = append(r.Failures, failures...)
		}
	}
	return nil
}

func (r *TestReport) testState(ctx context.Context, x, truth *index.Index) error {
	stored, _, err := stateOf(ctx, truth)
	if err != nil {
		return err
	}
	indexed, _, err := stateOf(ctx, x)
	if !reflect.DeepEqual(stored, indexed) {
		r.Total++
		r.Failures = append(r.Failures, Failure{ID: stateFailure})
	}
	return err
}

func unitsByID(ctx context.Context, x *index.Index) (map[string]*unit.Unit, error) {
	all, err := x.Units(ctx)
	byID := make(map[string]*unit.Unit, len(all))
	for _, current := range all {
		byID[current.Unit.ID] = current.Unit
	}
	return byID, err
}

// testUnit returns the queries of a unit that do not find it with all its phrases.
func testUnit(ctx context.Context, x *index.Index, u *unit.Unit) (failures []Failure, err error) {
	for _, query := range u.Queries {
		hits, err := x.SearchFor(ctx, unit.NewQuery(query), u.ID)
		if err != nil {
			return nil, err
		}
		if len(hits) == 0 || !hits[0].Includes(u.MustInclude) {
			failures = append(failures, Failure{ID: u.ID, Query: query})
		}
	}
	return failures, nil
}

func (s *Store) rebuildIndex(ctx context.Context) error {
	_, err := withIndex(ctx, s, true, func(*index.Index, func()) (struct{}, error) { return struct{}{}, nil })
	if err == nil {
		s.warn("the index disagreed with the store's files and has been rebuilt from them; run the command again")
	}
	return err
}
