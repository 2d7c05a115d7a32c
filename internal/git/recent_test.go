package git_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/git"
)

func TestAStretchAgreesWithAncestryWhateverTheClocksSay(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(17, 4))
	_, repo, ids, reaches := randomHistory(t, random)
	tip := len(ids) - 1
	stretch, err := repo.Since(ids[tip], time.Unix(1e9+5e5, 0))
	if err != nil || len(stretch.Commits) != len(reaches[tip]) {
		t.Fatalf("got %v, %v", stretch, err)
	}
	var steps []git.Step
	for i, c := range stretch.Commits {
		if slices.ContainsFunc(stretch.Commits[:i], func(earlier git.Logged) bool { return slices.Contains(c.Parents, earlier.ID) }) {
			t.Fatalf("%s comes after its parent", c.ID)
		}
	}
	for range 300 {
		a, b := reaches[tip][random.IntN(len(reaches[tip]))], reaches[tip][random.IntN(len(reaches[tip]))]
		steps = append(steps, git.Step{From: ids[a], To: ids[b]})
		id, err := stretch.MergeBase(ids[a], ids[b])
		base := slices.Index(ids, id)
		isShared := func(c int) bool { return slices.Contains(reaches[a], c) && slices.Contains(reaches[b], c) }
		if err != nil || !isShared(base) || slices.ContainsFunc(reaches[a], func(c int) bool { return c != base && isShared(c) && slices.Contains(reaches[c], base) }) {
			t.Fatalf("the base of %d and %d is not %d: %v", a, b, base, err)
		}
	}
	all, err := repo.DiffEach(steps)
	for i, step := range steps {
		if one, _ := repo.Diff(step.From, step.To); err != nil || !slices.Equal(all[i], one) {
			t.Fatalf("%v changes %v, not %v: %v", step, one, all[i], err)
		}
	}
}
