package git_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/testkit"
)

// randomHistory makes commits with random parents, files and dates, and maps each to all that it reaches.
func randomHistory(t *testing.T, random *rand.Rand) (d *testkit.Device, repo *git.Repo, ids []string, reaches [][]int) {
	const commits = 60
	names := []string{"a", "a.md", "a/b", "a-b/c", "a/b/c", "b", "b/a.md", "记忆/x"}
	var stream strings.Builder
	for i := range commits {
		fmt.Fprintf(&stream, "reset refs/heads/b%d\ncommit refs/heads/b%[1]d\nmark :%d\ncommitter A <a@example.com> %d +0000\ndata 0\n", i, i+1, 1e9+random.IntN(1e6))
		reaches = append(reaches, []int{i})
		for _, word := range []string{"from", "merge"}[:min(i, 1+random.IntN(5)/4)] {
			parent := i - 1 - random.IntN(min(i, 3))
			fmt.Fprintf(&stream, "%s :%d\n", word, parent+1)
			reaches[i] = slices.Compact(slices.Sorted(slices.Values(append(reaches[i], reaches[parent]...))))
		}
		fmt.Fprintf(&stream, "D %s\nM %s inline %s\ndata 1\n%d\n", names[random.IntN(len(names))],
			[]string{"100644", "100755", "120000"}[random.IntN(3)], names[random.IntN(len(names))], random.IntN(3))
	}
	d = testkit.NewDevice(t, "laptop")
	d.Git("init").OK()
	d.Pipe(stream.String(), "git", "fast-import", "--quiet").OK()
	repo, err := git.Open(d.Dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	for i := range commits {
		id, _ := repo.Objects.Resolve(fmt.Sprint("refs/heads/b", i))
		ids = append(ids, id)
	}
	return d, repo, ids, reaches
}

func TestAncestryHoldsWhateverTheClocksSaid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	d, repo, ids, reaches := randomHistory(t, random)
	misled := 0
	for range 120 {
		tip, known := random.IntN(len(ids)), random.IntN(len(ids))
		var want []string
		for _, i := range reaches[tip] {
			if !slices.Contains(reaches[known], i) {
				want = append(want, ids[i])
			}
		}
		got, err := repo.Commits([]string{ids[tip]}, []string{ids[known]})
		if slices.Sort(want); err != nil || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Fatalf("commit %d without %d gives %d commits, not %d: %v", tip, known, len(got), len(want), err)
		}
		if is, err := repo.IsAncestor(ids[tip], ids[known]); err != nil || is != (len(want) == 0) {
			t.Fatalf("commit %d is an ancestor of %d: %v, %v", tip, known, is, err)
		}
		if len(strings.Fields(d.Git("rev-list", ids[tip], "^"+ids[known]).Stdout)) != len(want) {
			misled++
		}
	}
	if misled == 0 {
		t.Fatal("these dates never mislead git's own walk, so the test shows nothing")
	}
}

func TestDiffAgreesWithGit(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	d, repo, ids, _ := randomHistory(t, random)
	for range 80 {
		from, to := ids[random.IntN(len(ids))], ids[random.IntN(len(ids))]
		changes, err := repo.Diff(from, to)
		got := ""
		for _, c := range changes {
			null := strings.Repeat("0", len(from))
			got += fmt.Sprintf(":%06s %06s %s %s\x00%s\x00", c.Old.Mode, c.New.Mode, cmp.Or(c.Old.ID, null), cmp.Or(c.New.ID, null), c.Path)
		}
		want := regexp.MustCompile(" [A-Z]\x00").ReplaceAllString(d.Git("diff-tree", "-r", "-z", "--no-renames", from, to).OK().Stdout, "\x00")
		if err != nil || got != want {
			t.Fatalf("got  %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestRefsMoveOnlyFromWhereTheyWereSeen(t *testing.T) {
	_, repo, ids, _ := randomHistory(t, rand.New(rand.NewPCG(3, 3)))
	sound := git.RefUpdate{Ref: "refs/heads/b0", From: ids[0], To: ids[9]}
	for _, stale := range []git.RefUpdate{
		{Ref: "refs/heads/b1", From: ids[2], To: ids[9]},
		{Ref: "refs/heads/b1", To: ids[9]},
		{Ref: "refs/heads/b1", From: ids[2]},
		{Ref: "refs/heads/gone", From: ids[2], To: ids[9]},
	} {
		err := repo.UpdateRefs(sound, stale)
		if refs, _ := repo.Refs(); !git.IsBusy(err) || refs["refs/heads/b0"] != ids[0] || refs["refs/heads/b1"] != ids[1] {
			t.Errorf("%+v: %v", stale, err)
		}
	}
	if err := repo.UpdateRefs(sound); err != nil {
		t.Fatal(err)
	}
}
