package merge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/git-memory/git-memory/merge"
)

// layouts are the ways in which programs write JSON. Each leaves other text as it is.
var layouts = map[string]func(string) string{
	"compact":     func(text string) string { return text },
	"two spaces":  indentedBy("  "),
	"four spaces": indentedBy("    "),
	"tabs":        indentedBy("\t"),
}

func indentedBy(indent string) func(string) string {
	return func(text string) string {
		var indented bytes.Buffer
		if json.Indent(&indented, []byte(text), "", indent) != nil {
			return text
		}
		return indented.String()
	}
}

func TestJSONMergesInAnyLayout(t *testing.T) {
	cases := []mergeable{
		{"at the end of a list", `["a"]`, `["a","c"]`, `["a","b"]`, `["a","b","c"]`},
		{"at the start of a list", `["z"]`, `["b","z"]`, `["a","z"]`, `["a","b","z"]`},
		{"at the end of an object", `{"a":1}`, `{"a":1,"c":3}`, `{"a":1,"b":2}`, `{"a":1,"b":2,"c":3}`},
		{"into empty ones", `{"l":[],"o":{}}`, `{"l":[1],"o":{"a":1}}`, `{"l":[2],"o":{"b":[2]}}`, `{"l":[1,2],"o":{"a":1,"b":[2]}}`},
		{"into an empty file's list", `[]`, `[1]`, `[{"a":2}]`, `[1,{"a":2}]`},
		{"the last item goes", `["a","b"]`, `["a"]`, `["a","b","c"]`, `["a","c"]`},
		{"the only key goes", `{"a":1}`, `{}`, `{"a":1,"b":{"c":2}}`, `{"b":{"c":2}}`},
		{"all items go", `{"l":[1,2]}`, `{"l":[1]}`, `{"l":[2]}`, `{"l":[]}`},
		{"objects stay whole", `[{"do":"a","done":false}]`, `[{"do":"a","done":false},{"do":"b","done":false}]`, `[{"do":"a","done":false},{"do":"c","done":false}]`,
			`[{"do":"a","done":false},{"do":"b","done":false},{"do":"c","done":false}]`},
		{"the same item once", `["a"]`, `["a","b","s"]`, `["a","c","s"]`, `["a","b","c","s"]`},
		{"the same key once", `{"a":1}`, `{"a":1,"k":[1]}`, `{"a":1,"k":[1],"z":1}`, `{"a":1,"k":[1],"z":1}`},
		{"repeated items stay", `[0,0]`, `[0,0,1]`, `[2,0,0]`, `[2,0,0,1]`},
		{"two edits of an item", `[{"do":"buy tea","done":false}]`, `[{"do":"buy tea","done":true},{"do":"call Ann"}]`, `[{"do":"buy green tea","done":false}]`,
			`[{"do":"buy green tea","done":true},{"do":"call Ann"}]`},
		{"an edit follows its id", `[{"id":"a","n":1},{"id":"b"}]`, `[{"id":"b"},{"id":"a","n":1}]`, `[{"id":"a","n":2},{"id":"b"}]`, `[{"id":"b"},{"id":"a","n":2}]`},
		{"an edit follows its key", `{"b":1,"a":1}`, `{"a":1,"b":1}`, `{"b":2,"a":1}`, `{"a":1,"b":2}`},
		{"lines of text stay together", `["x\n"]`, `["x\n","def f():\n","  pass\n"]`, `["x\n","def g():\n","  pass\n"]`, `["x\n","def f():\n","  pass\n","def g():\n","  pass\n"]`},
		{"a key that was always there twice", `{"//":"x","a":1,"//":"y"}`, `{"//":"x","a":2,"//":"y"}`, `{"//":"x","a":1,"//":"z"}`, `{"//":"x","a":2,"//":"z"}`},
	}
	for from, old := range layouts {
		for to, changed := range layouts {
			var laidOut []mergeable
			for _, c := range cases {
				if from == to || len(c.base) > 2 && len(c.ours) > 2 { // an empty file shows no layout
					laidOut = append(laidOut, mergeable{c.name + ", " + from + " to " + to, old(c.base), changed(c.ours), old(c.theirs), changed(c.want)})
				}
			}
			assertMerges(t, "data.json", laidOut)
		}
	}
}

func TestJSONKeepsItsLayout(t *testing.T) {
	assertMerges(t, "board.canvas", []mergeable{
		{"spaces on one line", `{"l": ["a"]}`, `{"l": ["a"], "x": 1}`, `{"l": ["a", "b"], "y": 2}`, `{"l": ["a", "b"], "x": 1, "y": 2}`},
		{"blank lines and escapes", "{\n \"a\" : \"\\u00e9\",\n\n \"b\": 1.50\n}\n", "{\n \"a\" : \"\\u00e9\",\n\n \"b\": 1.50,\n \"c\": 1\n}\n", "{\n \"a\" : \"\\u00e9\",\n\n \"b\": 1.50,\n \"d\": 1\n}\n",
			"{\n \"a\" : \"\\u00e9\",\n\n \"b\": 1.50,\n \"c\": 1,\n \"d\": 1\n}\n"},
		{"the same key at two places", `{"a":1}`, `{"k":1,"a":1}`, `{"a":1,"k":1}`, `{"a":1,"k":1}`},
		{"one side wraps a list", "{\n \"l\": [1]\n}", "{\n \"l\": [\n  1,\n  2\n ]\n}", "{\n \"l\": [1, 3]\n}", "{\n \"l\": [\n  1,\n  2,\n  3\n ]\n}"},
		{"comments, by line", "{ // c\n\"a\": 1,\n\"b\": 1\n}", "{ // c\n\"a\": 2,\n\"b\": 1\n}", "{ // c\n\"a\": 1,\n\"b\": 2\n}", "{ // c\n\"a\": 2,\n\"b\": 2\n}"},
	})
}

func TestJSONClashes(t *testing.T) {
	cell := func(source string) string { return `{"cells":[{"source":[` + source + `]}]}` }
	for name, layout := range layouts {
		var laidOut []clashing
		for _, c := range []clashing{
			{"a new key with two values", `{"a":1}`, `{"a":1,"k":1}`, `{"a":2,"k":2}`, `{"a":2,"k":1}`, ""},
			{"a new key with two objects", `{"a":1}`, `{"a":1,"k":{"x":1}}`, `{"a":1,"k":{"y":1}}`, "", ""},
			{"a new id with two records", `[{"id":"a"}]`, `[{"id":"a"},{"id":"k","n":1}]`, `[{"id":"a"},{"id":"k","n":2}]`, "", ""},
			{"two times", `{"due":"2026-01-01"}`, `{"due":"2026-01-02"}`, `{"due":"2026-01-03"}`, "", ""},
			{"an edit of a deleted key", `{"a":1,"b":1}`, `{"b":1}`, `{"a":2,"b":2}`, `{"b":2}`, ""},
			{"an edit of a deleted record", `[{"id":1,"n":1},{"id":2}]`, `[{"id":2}]`, `[{"id":1,"n":2},{"id":2}]`, "", ""},
			{"an edit of a deleted item", `[{"n":1},"x"]`, `["x"]`, `[{"n":2},"x","y"]`, `["x","y"]`, ""},
			{"a tick for a task that was replaced", `[{"do":"buy tea","done":false}]`, `[{"do":"buy tea","done":true}]`, `[{"do":"call Ann","done":false}]`,
				`[{"do":"buy tea","done":true},{"do":"call Ann","done":false}]`, ""},
			{"an item replaced twice", `["a","x"]`, `["b","x"]`, `["c","x","y"]`, `["b","x","y"]`, ""},
			{"a record renamed twice", `[{"name":"a"}]`, `[{"name":"b"}]`, `[{"name":"c"}]`, "", ""},
			{"one field of an item", `[{"n":1,"m":1}]`, `[{"n":2,"m":1}]`, `[{"n":3,"m":2}]`, `[{"n":2,"m":2}]`, ""},
			{"a move of a deleted item", `["a","b","c"]`, `["b","c","a"]`, `["b","c"]`, "", ""},
			{"a tuple would grow", `[1,2,3]`, `[2,3,4]`, `[2,3,5]`, "", ""},
			{"two lines would run together", cell(""), cell(`"a = 1"`), cell(`"b = 2"`), "", ""},
			{"a side repeats a key", `{"a":1}`, `{"a":1,"a":2}`, `{"a":1,"b":1}`, "", ""},
			{"half a file", `{"a":1}`, `{"a":`, `{"a":2}`, "", ""},
		} {
			laidOut = append(laidOut, clashing{c.name + ", " + name, layout(c.base), layout(c.ours), layout(c.theirs), layout(c.mine), layout(c.yours)})
		}
		assertClashes(t, "notes.ipynb", laidOut)
	}
}

func TestJSONClashNamesItsPlace(t *testing.T) {
	layout := layouts["two spaces"]
	got := files("a.json", layout(`{"a":{"n":1,"m":1},"l":[1,2]}`), layout(`{"x":0,"a":{"n":2},"l":[1,3]}`), layout(`{"a":{"n":3,"m":2},"l":[1,4]}`)).Clashes
	want := []merge.Clash{
		{Line: 4, Base: `"n": 1`, Ours: `"n": 2`, Theirs: `"n": 3`, Reason: "the two sides gave the same field different values"},
		{Line: 4, Base: `"m": 1`, Theirs: `"m": 2`, Reason: "one side changed text that the other side deleted"},
		{Line: 8, Base: "2", Ours: "3", Theirs: "4", Reason: "both sides changed the same text in different ways"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

// A task has no key that the merge takes for an id. Its Title never changes.
type task struct {
	Title string         `json:"title"`
	Marks map[string]int `json:"marks"`
}

func TestRandomJSONEdits(t *testing.T) {
	random, next, cleanMerges := rand.New(rand.NewPCG(3, 9)), 0, uint64(0)
	edit := func(text string, edits int) string {
		tasks := readTasks(t, text)
		for range edits {
			next++
			switch at, action := random.IntN(len(tasks)+1), random.IntN(4); {
			case at == len(tasks) || action == 0:
				tasks = slices.Insert(tasks, at, task{fmt.Sprintf("a%d b%[1]d c%[1]d d%[1]d", next), map[string]int{}})
			case action == 1 && edits > 1:
				tasks = slices.Delete(tasks, at, at+1)
			default:
				tasks[at].Marks[string(rune('x'+random.IntN(3)))] = next
			}
		}
		written, _ := json.Marshal(tasks)
		return layouts[slices.Sorted(maps.Keys(layouts))[random.IntN(len(layouts))]](string(written))
	}
	for range *rounds {
		base := edit("[]", 8)
		ours, theirs := edit(base, random.IntN(4)), edit(base, random.IntN(4))
		merged, clean := checkLaws(t, "tasks.json", base, ours, theirs)
		old, first, second, got := factsOf(t, base), factsOf(t, ours), factsOf(t, theirs), factsOf(t, merged)
		if !clean {
			continue
		}
		cleanMerges++
		for _, facts := range []map[string]int{first, second, got} {
			for fact := range facts {
				want := first[fact]
				if want == old[fact] {
					want = second[fact]
				}
				if got[fact] != want {
					t.Fatalf("%q is %d, want %d\n%s\n%s\n%s\n%s", fact, got[fact], want, base, ours, theirs, merged)
				}
			}
		}
	}
	if cleanMerges < *rounds*3/4 {
		t.Errorf("only %d of %d merges were clean", cleanMerges, *rounds)
	}
}

func readTasks(t *testing.T, text string) (tasks []task) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &tasks); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return tasks
}

// factsOf counts each title, and has each mark under its task's title.
func factsOf(t *testing.T, text string) map[string]int {
	t.Helper()
	facts := map[string]int{}
	for _, task := range readTasks(t, text) {
		facts[task.Title]++
		for name, mark := range task.Marks {
			facts[task.Title+"/"+name] = mark
		}
	}
	return facts
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1,{"id":"x"}]}`, "{\n \"a\": [{\"id\":\"x\",\"n\":2}],\n \"b\": null\n}", ` {"a":[{"id":"y"}],"t":"\u00e9"}`)
	f.Add(`[[1],{"a":1},{"a":1}]`, `[[1,2],{"a":2},{"a":1}]`, `[{"a":1,"b":[]},[0,1],"x\n"]`)
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		merged, _ := checkLaws(t, "a.json", base, ours, theirs)
		if json.Valid([]byte(ours)) && json.Valid([]byte(theirs)) && !json.Valid([]byte(merged)) {
			t.Fatalf("the merge is no JSON: %q", merged)
		}
	})
}
