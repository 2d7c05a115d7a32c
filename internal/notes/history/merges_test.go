package history_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes/history"
)

func TestOnlyWhatAMergeDecidedIsNews(t *testing.T) {
	t.Parallel()
	const base, blended = "- tea\n- The API of the shop listens on port 80\n", "- tea\n- The API of the store listens on port 81\n"
	port := func(n string) string { return strings.Replace(base, "80", n, 1) }
	for name, c := range map[string]struct {
		mine, theirs, result string
		want                 []string
	}{
		"both add":              {base + "- figs\n", base + "- kiwi\n", base + "- kiwi\n- figs\n", nil},
		"both add the same":     {base + "- figs\n", base + "- figs\n- kiwi\n", base + "- figs\n- kiwi\n", nil},
		"both remove the same":  {"- tea\n", "- tea\n- kiwi\n", "- tea\n- kiwi\n", nil},
		"words were blended":    {port("81"), strings.Replace(base, "shop", "store", 1), blended, nil},
		"mine wins":             {port("81"), port("82"), port("81"), []string{"removed a.md / The API of the shop listens on port 82"}},
		"theirs wins":           {port("81"), port("82"), port("82"), []string{"removed a.md / The API of the shop listens on port 81"}},
		"a line of the owner's": {base + "- figs\n", base + "- kiwi\n", base + "- figs\n- kiwi\n- plums\n", []string{"added a.md / plums"}},
		"an addition is lost":   {base + "- figs\n", base + "- kiwi\n", base + "- figs\n", []string{"removed a.md / kiwi"}},
		"a removal is undone":   {base + "- figs\n", "- tea\n", base + "- figs\n", []string{"added a.md / The API of the shop listens on port 80"}},
		"the deletion wins":     {"", base + "- kiwi\n", "", []string{"removed a.md / kiwi"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t, tree{"a.md": base})
			r.tells(since(r.merge(tree{"a.md": c.mine}, tree{"a.md": c.theirs, "b.md": "- rice\n"}, tree{"a.md": c.result})), c.want...)
		})
	}
}

func TestAnEditThatFollowsARenameIsToldOnce(t *testing.T) {
	t.Parallel()
	const note = "- tea\n- figs\n- kiwi\n- rice\n"
	r := newRepo(t, tree{"a.md": note})
	start := r.commit(nil)
	r.merge(tree{"a.md": "", "b.md": note}, tree{"a.md": "- figs\n- kiwi\n- rice\n- milk\n"}, nil)
	r.tells(since(start), "removed a.md / tea", "added a.md / milk")
	r.same(r.versionsOf("b.md"), []string{"b.md", "b.md < a.md", "a.md: removed a.md / tea; added a.md / milk", "a.md: added a.md / tea; added a.md / figs; added a.md / kiwi; added a.md / rice"})
}

func TestImportedVersionsAreNewsOfTheirOwnDays(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.Git("switch", "--orphan", "side").OK()
	r.commit(tree{"a.md": "- long ago\n"})
	r.Git("switch", "--orphan", "main").OK()
	today := r.commit(tree{"a.md": "- today\n"})
	r.Git("merge", "--no-commit", "--strategy=ours", "--allow-unrelated-histories", "side").OK()
	r.commit(nil)
	r.tells(since(today), "added a.md / today")
	r.tells(history.Query{Until: today}, "added a.md / long ago")
}

// Two devices add, remove and move entries, and settle their clashes for either side.
func TestTheLogAddsUpToTheNotes(t *testing.T) {
	t.Parallel()
	random, r, written := rand.New(rand.NewPCG(17, 3)), newRepo(t, tree{"a.md": "# A\n- first\n", "b.md": "# B\n- second\n"}), 0
	files := func() map[string][]string {
		return map[string][]string{"a.md": slices.Collect(strings.Lines(r.Read("a.md"))), "b.md": slices.Collect(strings.Lines(r.Read("b.md")))}
	}
	edit := func(mayMove bool) {
		notes, names := files(), []string{"a.md", "b.md"}
		for range 1 + random.IntN(3) {
			from, to := names[random.IntN(2)], names[random.IntN(2)]
			written++
			line := fmt.Sprintf("- fact%d\n", written)
			if at := random.IntN(len(notes[from])); at > 1 && random.IntN(2) == 0 {
				if mayMove && random.IntN(2) == 0 {
					line = notes[from][at]
				}
				notes[from] = slices.Delete(notes[from], at, at+1)
			}
			notes[to] = slices.Insert(notes[to], 2+random.IntN(len(notes[to])-1), line)
		}
		r.commit(tree{"a.md": strings.Join(notes["a.md"], ""), "b.md": strings.Join(notes["b.md"], "")})
	}
	for range 15 {
		edit(true)
		r.Git("switch", "-C", "theirs").OK()
		edit(false)
		r.Git("switch", "main").OK()
		edit(false)
		r.Git("merge", "--no-commit", "-X", []string{"ours", "theirs"}[random.IntN(2)], "theirs").OK()
		r.commit(nil)
	}
	known, decided := map[string]bool{}, 0
	for _, c := range slices.Backward(r.log(history.Query{}).Changes) {
		if line := "- " + c.Text + "\n"; c.Change == history.Removed {
			delete(known, line)
		} else if known[line] {
			t.Fatalf("%s is told twice", c.Text)
		} else {
			known[line] = true
			delete(known, "- "+c.Old+"\n")
		}
		if c.Merge {
			decided++
		}
	}
	notes := files()
	r.same(slices.Sorted(maps.Keys(known)), slices.Compact(slices.Sorted(slices.Values(slices.Concat(notes["a.md"][1:], notes["b.md"][1:])))))
	if decided == 0 {
		t.Fatal("no merge decided anything")
	}
}
