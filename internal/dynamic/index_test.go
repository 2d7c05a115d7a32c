package dynamic_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/dynamic"
	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/unit"
	"github.com/git-memory/git-memory/internal/sqlite"
)

const indexFile = layout.Cache + "/index-v1.sqlite3"

func TestSearchFindsWhatAFullScanFinds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	pieces := []string{"a", "b", "ab", "tea", "ß", "SS", "部", "署", "_", "1", " ", " ", ".", "\"", "*", "·", "\x00", "\n", "ｆ", "İ", "ǰ", "\u0323", " OR "}
	text := func(length int) (s string) {
		for range length {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	f := newStore(t)
	var changes, queries []string
	for i := range 60 {
		content := []rune("x" + text(12))
		changes = append(changes, ut(fmt.Sprint(i), string(content)))
		for range 4 {
			from := random.IntN(len(content))
			queries = append(queries, text(1+random.IntN(4)), string(content[from:from+random.IntN(len(content)-from)+1]))
		}
	}
	long := "tea"
	for i := range 3000 {
		long += fmt.Sprint(" w", i)
	}
	f.publish(changes...)
	units := must(f.List(t.Context()))(t)
	for _, group := range must(f.Search(t.Context(), append(queries, long)))(t) {
		got, want, query := map[string]int{}, map[string]int{}, unit.NewQuery(group.Query)
		for _, match := range group.Matches {
			got[match.ID] = match.Score
		}
		for _, u := range units {
			if score := query.Score(u.Document()); score > 0 {
				want[u.ID] = score
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%.40q found %v, a scan finds %v", group.Query, got, want)
		}
	}
}

func TestTheIndexFollowsACheckout(t *testing.T) {
	t.Parallel()
	f := newStore(t)
	type state struct {
		files   map[string]string
		answers string
	}
	var states []state
	for _, step := range []func(){
		func() {},
		func() { f.publish(ut("a", "tea"), ut("b", "tea")) },
		func() { must(f.Build(t.Context(), f.freeze()))(t) },
		func() { f.publish(ut("a", "ale"), ut("c", "tea"), `{"action":"retire","id":"b"}`) },
	} {
		step()
		states = append(states, state{f.files(), f.everything()})
	}
	for i, next := range []int{1, 3, 2, 0, 3, 0, 2, 1} {
		if i%2 == 0 {
			f.age()
		}
		f.checkOut(states[next].files)
		wantEqual(t, f.everything(), states[next].answers)
		wantEqual(t, must(f.Test(t.Context(), false))(t).Failed, 0)
	}
}

// A kill leaves the transaction and any subset of its heads. Such a store may even be synced.
func TestHeadsThatAKillLeftBehindAreMadeUpFor(t *testing.T) {
	t.Parallel()
	f := newStore(t)
	f.publish(ut("a", "tea"))
	before := f.files()
	f.publish(ut("a", "ale"), ut("b", "ale"))
	after, answers := f.files(), f.everything()
	heads := []string{layout.Snapshot, layout.UnitFile("a"), layout.UnitFile("b")}
	for unwritten := range 1 << len(heads) {
		files := maps.Clone(after)
		for i, head := range heads {
			if unwritten>>i&1 == 1 {
				files[head] = before[head]
			}
		}
		maps.DeleteFunc(files, func(_, content string) bool { return content == "" })
		other := newStore(t)
		other.checkOut(files)
		wantEqual(t, other.everything(), answers)
		wantError(t, other.Retire(t.Context(), "absent", nil), dynamic.ErrNotFound.Error())
		for _, head := range heads {
			wantEqual(t, other.files()[head], after[head])
		}
	}
}

func TestTestFailsWhenTheIndexIsWrong(t *testing.T) {
	t.Parallel()
	for _, damage := range []struct{ statement, failures string }{
		{`DELETE FROM terms WHERE rowid IN (SELECT row FROM current)`, `[{"id":"a","query":"q"}]`},
		{`DELETE FROM current WHERE head != 'snapshot.json'`, `[{"id":"a","query":"q"}]`},
		{`UPDATE current SET content = replace(content, '"a"', '"ghost"')`, `[{"id":"a","query":"q"},{"id":"ghost","query":"q"}]`},
		{`UPDATE totals SET memory = 7`, `[{"id":"(state)","query":""}]`},
	} {
		f := newStore(t)
		f.publish(ut("a", "tea"))
		f.age()
		f.damageIndex(damage.statement)
		wantEqual(t, jsonOf(must(f.Test(t.Context(), false))(t).Failures), damage.failures)
		wantEqual(t, jsonOf(must(f.Test(t.Context(), false))(t)), `{"total":1,"failed":0,"failures":[],"built_only":false}`)
	}
}

func TestOneFailureStopsTheWholeBuild(t *testing.T) {
	t.Parallel()
	f := newStore(t)
	f.publish(ut("a", "tea"), ut("b", "tea"))
	batch := f.freeze()
	f.age()
	f.damageIndex(`DELETE FROM terms WHERE rowid = (SELECT row FROM current WHERE head = '` + layout.UnitFile("b") + `')`)
	wantEqual(t, fmt.Sprint(must(f.Build(t.Context(), batch))(t)), "{[] [] [{b q}]}")
	wantEqual(t, f.found("tea"), "a:pending b:pending")
	wantEqual(t, fmt.Sprint(must(f.Build(t.Context(), batch))(t)), "{[a b] [] []}")
}

func (f *fixture) damageIndex(statement string) {
	f.t.Helper()
	db := must(sqlite.Open(f.path(indexFile)))(f.t)
	defer db.Close()
	must(db.ExecContext(f.t.Context(), statement))(f.t)
}

func TestALostOrBrokenCacheIsMadeAgain(t *testing.T) {
	t.Parallel()
	f := newStore(t)
	f.publish(ut("a", "tea"))
	answers := f.everything()
	for _, damage := range []func(){
		func() { check(t, os.RemoveAll(f.path(layout.Cache))) },
		func() { check(t, os.WriteFile(f.path(indexFile), []byte(strings.Repeat("noise", 2000)), 0o600)) },
		func() { check(t, os.Truncate(f.path(indexFile), 5000)) },
		func() { f.damageIndex(`UPDATE current SET content = 'noise'`) },
	} {
		f.age()
		damage()
		wantEqual(t, f.everything(), answers)
	}
}

func TestAnEditInPlaceIsNeverOverwrittenUnseen(t *testing.T) {
	t.Parallel()
	f := newStore(t)
	f.publish(ut("a", "tea"), ut("b", "tea"))
	must(f.Build(t.Context(), f.freeze()))(t)
	f.age()
	f.editInPlace(layout.UnitFile("a"), "tea", "ale")
	wantEqual(t, must(f.Update(t.Context(), "a", value(t, `{"priority":50}`)))(t).Content, "ale")

	f.age()
	f.editInPlace(layout.UnitFile("b"), "tea", "ale")
	wantEqual(t, must(f.Test(t.Context(), false))(t).Failed, 1)
	wantEqual(t, f.found("ale"), "a:pending b:pending")
}

func TestADamagedFileIsNamed(t *testing.T) {
	t.Parallel()
	head := layout.UnitFile("a")
	for _, damage := range []struct{ file, from, to, want string }{
		{layout.Marker, `"version": 1`, `"version": 2`, "upgrade git-memory"},
		{head, `"version": 1`, `"version": 2, "unit": 7`, "upgrade git-memory"},
		{head, `"version": 1,`, "<<<<<<< HEAD", "is damaged"},
		{head, `"id": "a"`, `"id": "b"`, "belongs in " + layout.UnitFile("b")},
		{head, `"priority": 50`, `"priority": 500`, "invalid_priority"},
		{layout.Snapshot, `"state"`, `"other"`, "needs an object"},
	} {
		f := newStore(t)
		f.publish(ut("a", "tea"))
		good, bad := f.files(), f.files()
		bad[damage.file] = strings.Replace(bad[damage.file], damage.from, damage.to, 1)
		f.checkOut(bad)
		_, err := f.List(t.Context())
		wantError(t, err, damage.want)
		wantError(t, err, f.path(damage.file))
		f.checkOut(good)
		wantEqual(t, f.found("tea"), "a:pending")
	}
}

func TestALinkInTheStoreLeadsNoWriteOutside(t *testing.T) {
	t.Parallel()
	for _, name := range []string{layout.Units, layout.Cache, layout.UnitFile("a")[:len("units/00")]} {
		f, outside := newStore(t), t.TempDir()
		check(t, os.MkdirAll(f.path(name), 0o700))
		check(t, os.RemoveAll(f.path(name)))
		check(t, os.Symlink(outside, f.path(name)))
		_, err := f.Add(t.Context(), value(t, ut("a", "tea")), false)
		wantError(t, err, "it is a link")
		wantEqual(t, len(must(os.ReadDir(outside))(t)), 0)
	}
}
