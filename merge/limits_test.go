package merge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/merge"
	"github.com/git-memory/git-memory/merge/internal/limit"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// assertOutcome checks a file in which each side puts its own text at the mark "@". With
// no reason it must merge and hold both, and otherwise clash as a whole for that reason.
func assertOutcome(t *testing.T, path, file, ours, theirs, reason string) {
	t.Helper()
	with := func(text string) string { return strings.Replace(file, "@", text, 1) }
	got := files(path, with(""), with(ours), with(theirs))
	switch {
	case reason == "" && (len(got.Clashes) > 0 || string(got.Text) != with(ours+theirs)):
		t.Errorf("%s: want both additions, got %.200v", path, got.Clashes)
	case reason == "":
	case len(got.Clashes) != 1 || !strings.Contains(got.Clashes[0].Reason, reason) || string(got.Text) != with(ours):
		t.Errorf("%s: want a clash that names %q, got %.200v", path, reason, got.Clashes)
	case favoring(path, with(""), with(theirs), with(ours)) != with(theirs):
		t.Errorf("%s: Favoring must give the preferred side", path)
	}
}

func TestLimitOfNesting(t *testing.T) {
	for depth, reason := range map[int]string{limit.Depth: "", limit.Depth + 1: "100 levels", 20_000: "100 levels"} {
		repeat := func(text string) string { return strings.Repeat(text, depth-1) }
		assertOutcome(t, "a.json", repeat(`{"k":`)+"[0@]"+repeat("}"), ",1", ",2", reason)
		assertOutcome(t, "a.xml", repeat("<k>")+"\n@"+repeat("</k>"), "<a/>\n", "<b/>\n", reason)
		assertOutcome(t, "flow.yaml", "k: "+repeat("[")+"0"+repeat("]")+"\n@", "a: 1\n", "b: 1\n", reason)
		assertOutcome(t, "flow.md", front("k: "+repeat("[")+"0"+repeat("]")+"\n@"), "a: 1\n", "b: 1\n", reason)
		for path, deep := range map[string]string{
			"array.toml":  "k = [" + repeat("[") + repeat("]") + "]",
			"inline.toml": "k = {" + repeat("k = {") + repeat("}") + "}",
			"dotted.toml": "k.k" + repeat(".k") + " = 1",
			"header.toml": "[k" + repeat(".k") + "]",
		} {
			assertOutcome(t, path, deep+"\n@", "a = 1\n", "b = 1\n", reason)
		}
		if depth < 1000 {
			var block strings.Builder
			for i := range depth - 1 {
				block.WriteString(strings.Repeat(" ", i) + "k:\n")
			}
			block.WriteString(repeat(" ") + "k: 1\n@")
			assertOutcome(t, "block.yaml", block.String(), repeat(" ")+"a: 1\n", repeat(" ")+"b: 1\n", reason)
			assertOutcome(t, "block.md", front(block.String()), repeat(" ")+"a: 1\n", repeat(" ")+"b: 1\n", reason)
		}
	}
	brackets := strings.Repeat("[.{", 200)
	assertOutcome(t, "text.toml", fmt.Sprintf("# %s\nk = \"\\\"%[1]s\"\nl = '''\n'%[1]s''''\nm = '%[1]s'\n@", brackets), "a = 1\n", "b = 1\n", "")
}

func TestLimitOfValues(t *testing.T) {
	many := strings.Repeat("0,", limit.Values)
	assertOutcome(t, "a.json", "["+many+"0@]", ",1", ",2", "400000 values")
	assertOutcome(t, "a.yaml", "k: ["+many+"0]\n@", "a: 1\n", "b: 1\n", "400000 values")
	assertOutcome(t, "a.toml", "k = ["+many+"0]\n@", "a = 1\n", "b = 1\n", "400000 values")
	assertOutcome(t, "a.xml", "<k>"+strings.Repeat("<k/>", limit.Values)+"\n@</k>", "<a/>\n", "<b/>\n", "400000 values")
	assertOutcome(t, "a.toml", "["+strings.Repeat("k", 1<<20)+"]\n"+numbered("k%d = 1\n", 20)+"@", "a = 1\n", "b = 1\n", "16 MB of names")
	assertOutcome(t, "a.yaml", "%TAG !e! "+strings.Repeat("k", 1<<20)+"\n---\n"+numbered("k%d: !e!a 1\n", 20)+"@", "a: 1\n", "b: 1\n", "16 MB of names")
}

func TestAliasesAreNotExpanded(t *testing.T) {
	bomb := "k0: &k0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]\n", i+1, i)
	}
	assertOutcome(t, "a.yaml", bomb+"@", "a: 1\n", "b: 1\n", "")
	assertOutcome(t, "a.md", front(bomb+"@"), "a: 1\n", "b: 1\n", "")
}

func TestLimitOfSize(t *testing.T) {
	for reason, filler := range map[string]string{"250000 lines": strings.Repeat("\n", limit.Lines+1), "16 MB": strings.Repeat(" ", limit.Bytes) + "\n"} {
		assertOutcome(t, "a.json", "[0"+filler+"@]", ",1", ",2", reason)
		assertOutcome(t, "a.yaml", "k: 1"+filler+"@", "a: 1\n", "b: 1\n", reason)
		assertOutcome(t, "a.md", front("k: 1\n@")+filler, "a: 1\n", "b: 1\n", reason)
		for _, path := range []string{"a.md", "a.txt", "a.csv"} {
			assertOutcome(t, path, "\uFEFF"+front("k: 1\n")+filler+"- x\r\n@", "- a\r\n", "- b\r\n", "")
			assertOutcome(t, path, "- x\n@- y\n"+filler+"- z", "- a\n", "- b\n", "")
		}
		assertOutcome(t, "run", "#!/bin/sh\n"+filler+"true\n@", "cd a\n", "rm b\n", "their order matters")
	}
	assertOutcome(t, "a.json", strings.Repeat("\n", limit.Lines)+"[0@]", ",1", ",2", "")
	assertOutcome(t, "a.txt", strings.Repeat("a long line\n", limit.FileBytes/10)+"@", "a\n", "b\n", "64 MB")
	assertOutcome(t, "a.md", front("k: 1\n@")+strings.Repeat("\n", limit.NoteLines), "a: 1\n", "b: 1\n", "120000 lines in a note")
	long := strings.Repeat("|", limit.LineBytes) + "\n"
	assertOutcome(t, "a.md", long+"@", "- a\n", "- b\n", "")
	assertOutcome(t, "a.md", front("k: 1\n@")+long, "a: 1\n", "b: 1\n", "2 MB in one line")
}

func TestLargeTextMergesByLine(t *testing.T) {
	filler := strings.Repeat("x\n", limit.Lines)
	got := files("a.md", filler+"a\nb\n", filler+"A\nb\n", filler+"a!\nB\n").Clashes
	if len(got) != 1 || got[0].Line != limit.Lines+1 || got[0].Ours != "A" {
		t.Errorf("want a clash at the line in dispute, got %.200v", got)
	}
	if favoring("a.md", filler+"a\nb\n", filler+"A\nb\n", filler+"a!\nB\n") != filler+"A\nB\n" {
		t.Error("Favoring must keep the other side's change")
	}
	if got := files("a.md", "a\n"+filler+"b\n", "A\n"+filler+"b\n", "a\n"+filler+"B\n"); string(got.Text) != "A\n"+filler+"B\n" {
		t.Errorf("changes far apart must merge, got %.200v", got.Clashes)
	}
	filler = strings.Repeat("x\n", limit.ChangedLines)
	got = files("a.md", "a\n"+filler+"b\n", "A\n"+filler+"b\n", "a\n"+filler+"B\n").Clashes
	if len(got) != 1 || !strings.Contains(got[0].Reason, "500000 lines from the first change to the last") {
		t.Errorf("want a clash that names the limit, got %.200v", got)
	}
}

func TestDataPastTheLimits(t *testing.T) {
	log, blank := strings.Repeat("{}\n", 2*limit.ChangedLines), strings.Repeat("\n", limit.Lines+1)
	for name, c := range map[string]struct {
		path, base, earlier, later, want string
		lost                             []string
	}{
		"a long log":         {"a.jsonl", log, log + "{\"a\":1}\n", log + "{\"b\":1}\n", log + "{\"a\":1}\n{\"b\":1}\n", nil},
		"a long log as JSON": {"a.json", log, log + "{\"a\":1}\n", log + "{\"b\":1}\n", log + "{\"a\":1}\n{\"b\":1}\n", nil},
		"changes far apart":  {"a.log", log, "a\n" + log, log + "b\n", log + "b\n", []string{""}},
		"a long document":    {"a.json", "[0" + blank + "]", "[0" + blank + ",1]", "[0" + blank + ",2]", "[0" + blank + ",2]", []string{""}},
		"half a document":    {"a.json", "[0" + blank + "]", "[0" + blank + ",1]", "[0" + blank, "[0" + blank + ",1]", nil},
		"a long key": {"a.json", `{"` + strings.Repeat("k", 999) + `":0}`, `{"` + strings.Repeat("k", 999) + `":1}`, `{"` + strings.Repeat("k", 999) + `":2}`,
			`{"` + strings.Repeat("k", 999) + `":2}`, []string{strings.Repeat("k", 200) + "…"}},
	} {
		got := merge.Data(c.path, []byte(c.base), []byte(c.earlier), []byte(c.later))
		if string(got.Text) != c.want || !slices.Equal(got.EarlierLost, c.lost) {
			t.Errorf("%s: got a text that ends in %q, with the losses %q", name, got.Text[max(0, len(got.Text)-30):], got.EarlierLost)
		}
	}
}

func TestWordDiffPastTheLimits(t *testing.T) {
	many, long := strings.Repeat("x\n", 2*limit.ChangedLines), strings.Repeat("word ", limit.WordBytes)
	for name, c := range map[string][3]string{
		"a change in a long file": {many + "green tea\n" + many, many + "black tea\n" + many, "[-green-]{+black+} tea\n"},
		"a long line":             {long + "a\n", long + "b\n", "[-" + long + "a-]\n{+" + long + "b+}\n"},
		"changes far apart":       {"a\n" + many + "a\n", "b\n" + many + "b\n", "(the changes are not shown: the file is past the limit of 500000 lines from the first change to the last)\n"},
	} {
		if got := merge.WordDiff(c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %.200q", name, got)
		}
	}
}
