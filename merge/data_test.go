package merge_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/merge"
)

func inUTF16(ascii string) string {
	return "\xFF\xFE" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestDataSettlesEveryDisagreement(t *testing.T) {
	for name, c := range map[string]struct{ path, base, earlier, later, want, lost string }{
		"different keys":        {"a.json", `{"a":1,"b":1}`, `{"a":2,"b":1}`, `{"a":1,"b":3}`, `{"a":2,"b":3}`, `[] []`},
		"one key":               {"a.json", `{"x":{"n":1}}`, `{"x":{"n":9}}`, `{"x":{"n":2}}`, `{"x":{"n":2}}`, `["x.n"] []`},
		"seconds":               {"a.json", `{"t":1700000000}`, `{"t":1700000900.5}`, `{"t":1700000100}`, `{"t":1700000900.5}`, `[] ["t"]`},
		"milliseconds":          {"a.json", `{}`, `{"t":1700000900000}`, `{"t":1700000100000}`, `{"t":1700000900000}`, `[] ["t"]`},
		"two zones":             {"a.json", `{}`, `{"t":"2026-03-01T09:00:00Z"}`, `{"t":"2026-03-01T16:00:00+08:00"}`, `{"t":"2026-03-01T09:00:00Z"}`, `[] ["t"]`},
		"a time and no time":    {"a.json", `{}`, `{"t":"2026-03-01"}`, `{"t":"never"}`, `{"t":"never"}`, `["t"] []`},
		"text that has a date":  {"a.json", `{}`, `{"t":"2026-03-02 failed"}`, `{"t":"2026-03-01 ran"}`, `{"t":"2026-03-01 ran"}`, `["t"] []`},
		"changed and deleted":   {"a.json", `{"a":1,"b":1}`, `{"a":2}`, `{"b":1}`, `{"a":2}`, `[] ["a"]`},
		"another escape":        {"a.json", `{"a":"é","b":1}`, `{"a":"ü","b":1}`, `{"a":"\u00e9","b":2}`, `{"a":"ü","b":2}`, `[] []`},
		"created twice":         {"a.json", ``, `{"a":1,"at":[48.1,11.5]}`, `{"at":[52.5,13.4],"b":2}`, `{"a":1,"at":[52.5,13.4],"b":2}`, `["at"] []`},
		"a rolling list":        {"a.json", `["a","b","c"]`, `["b","c","d"]`, `["c","e","d"]`, `["c","e","d"]`, `[] []`},
		"a list replaced twice": {"a.json", `[1,2]`, `[3,2]`, `[4,2]`, `[4,2]`, `[""] []`},
		"records by id": {"a.json", `[{"id":"x","n":1,"ok":true}]`, `[{"id":"x","n":2,"ok":true},{"id":"y"}]`, `[{"id":"x","n":1,"ok":false}]`,
			`[{"id":"x","n":2,"ok":false},{"id":"y"}]`, `[] []`},
		"two counters collide": {"a.json", `[{"id":1}]`, `[{"id":1},{"id":2,"do":"a"}]`, `[{"id":1},{"id":2,"do":"b"}]`,
			`[{"id":1},{"id":2,"do":"a"},{"id":2,"do":"b"}]`, `[] []`},
		"counters as text":   {"a.json", `[]`, `[{"id":"2","due":"mon"}]`, `[{"id":"2","do":"b"}]`, `[{"id":"2","do":"b"},{"id":"2","due":"mon"}]`, `[] []`},
		"lines in a .json":   {"a.json", "{\"a\":1}\n", "{\"a\":1}\n{\"a\":2}\n", "{\"a\":1}\n{\"a\":3}\n", "{\"a\":1}\n{\"a\":2}\n{\"a\":3}\n", `[] []`},
		"from PowerShell":    {"a.json", "", inUTF16(`{"a":1}`), inUTF16(`{"b":2}`), inUTF16(`{"a":1,"b":2}`), `[] []`},
		"UTF-16 on one side": {"a.json", "", inUTF16(`{"a":1}`), `{"b":2}`, `{"a":1,"b":2}`, `[] []`},
		"big-endian UTF-16":  {"a.log", "", "\xFE\xFF\x001\x00\n", "\xFE\xFF\x002\x00\n", "\xFE\xFF\x001\x00\n\x002\x00\n", `[] []`},
		"UTF-16 with no NUL": {"a.md", "", "\xFF\xFE\x2d\x4e", "b\n", "b\n", `[""] []`},
		"layout": {"a.json", "\uFEFF{\r\n\t\"a\": 1\r\n}\r\n", "\uFEFF{\r\n\t\"a\": 1,\r\n\t\"b\": 1.50\r\n}\r\n", "\uFEFF{\r\n\t\"a\": 1,\r\n\t\"c\": [ ]\r\n}\r\n",
			"\uFEFF{\r\n\t\"a\": 1,\r\n\t\"b\": 1.50,\r\n\t\"c\": [ ]\r\n}\r\n", `[] []`},
		"half a file":       {"a.json", `{"a":1}`, `{"a":2}`, `{"a":`, `{"a":2}`, `[] [""]`},
		"a key given twice": {"a.json", `{"a":1}`, `{"a":2,"a":3}`, `{"a":4}`, `{"a":4}`, `[""] []`},
		"a log":             {"a.log", "1 up\n", "1 up\n3 down\n", "2 cut\n", "2 cut\n3 down\n", `[] []`},
		"a log rewritten":   {"a.log.1", "1 ran\n", "2 ran\n", "3 ran\n", "2 ran\n3 ran\n", `[] []`},
		"events":            {"a.jsonl", "", "{\"name\":\"cron\",\"at\":1}\n", "{\"name\":\"cron\",\"at\":2}\n", "{\"name\":\"cron\",\"at\":1}\n{\"name\":\"cron\",\"at\":2}\n", `[] []`},
		"a record edited":   {"a.jsonl", "{\"id\":7,\"a\":1,\"b\":1}\n", "{\"id\":7,\"a\":2,\"b\":1}\n", "{\"id\":7,\"a\":1,\"b\":2}\n", "{\"id\":7,\"a\":2,\"b\":2}\n", `[] []`},
		"another format":    {"a.db", "\x001", "\x002", "\x003", "\x003", `[""] []`},
	} {
		got := merge.Data(c.path, []byte(c.base), []byte(c.earlier), []byte(c.later))
		if lost := fmt.Sprintf("%q %q", got.EarlierLost, got.LaterLost); string(got.Text) != c.want || lost != c.lost {
			t.Errorf("%s: got %q, with the losses %s; want %q, with %s", name, got.Text, lost, c.want, c.lost)
		}
	}
}

// A state is what a script might keep: counters by job, and a list of what it has seen.
type state struct {
	Jobs map[string]map[string]int `json:"jobs"`
	Seen []string                  `json:"seen"`
}

func TestDataKeepsEachChangeOrNamesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 1))
	read := func(text []byte) (s state) {
		if err := json.Unmarshal(text, &s); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return s
	}
	next := 0
	edit := func(text []byte) []byte {
		s := read(text)
		for range random.IntN(5) {
			job := string(rune('a' + random.IntN(4)))
			if next++; s.Jobs[job] == nil {
				s.Jobs[job] = map[string]int{}
			}
			s.Jobs[job][string(rune('x'+random.IntN(2)))] = next
			s.Seen = append(s.Seen, fmt.Sprint("item ", next))
		}
		text, _ = json.MarshalIndent(s, "", strings.Repeat(" ", random.IntN(3)))
		return text
	}
	for range 500 {
		base := edit([]byte(`{"jobs":{},"seen":[]}`))
		earlier, later := edit(base), edit(base)
		got := merge.Data("state.json", base, earlier, later)
		for _, side := range [][]byte{earlier, later} {
			if again := merge.Data("state.json", base, side, got.Text).Text; string(again) != string(got.Text) {
				t.Fatalf("a side's change applied twice\n%s\n%s\n%s\n%s", base, side, got.Text, again)
			}
		}
		old, merged := read(base), read(got.Text)
		for i, side := range []state{read(earlier), read(later)} {
			for job, counters := range side.Jobs {
				for key, value := range counters {
					lost := value != old.Jobs[job][key] && value != merged.Jobs[job][key]
					if named := i == 0 && slices.Contains(got.EarlierLost, "jobs."+job+"."+key); lost != named {
						t.Fatalf("%s.%s: lost %v, named %v\n%s\n%s\n%s\n%s", job, key, lost, named, base, earlier, later, got.Text)
					}
				}
			}
			if slices.ContainsFunc(side.Seen, func(item string) bool { return !slices.Contains(merged.Seen, item) }) {
				t.Fatalf("an item of %q is missing in %s", side.Seen, got.Text)
			}
		}
	}
}

func FuzzData(f *testing.F) {
	f.Add(`{"a":[1,{"id":"x"}]}`, `{"a":[{"id":"x","n":2}], "b":null}`, ` {"a":[{"id":"y"}],"t":1700000000}`)
	f.Add(strings.Repeat("[", 200)+strings.Repeat("]", 200), `[{"id":1}]`, "{\"id\":1}\n{\"id\":2}\n")
	f.Fuzz(func(t *testing.T, base, earlier, later string) {
		got := merge.Data("a.json", []byte(base), []byte(earlier), []byte(later))
		if json.Valid([]byte(earlier)) && json.Valid([]byte(later)) && !json.Valid(got.Text) {
			t.Fatalf("the merge is no JSON: %q", got.Text)
		}
		logged := merge.Data("a.jsonl", nil, []byte(earlier), []byte(later))
		if len(logged.EarlierLost)+len(logged.LaterLost) > 0 {
			t.Fatalf("two additions to a log lost something: %q", logged)
		}
	})
}
