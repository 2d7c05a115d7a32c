package merge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/merge"
)

func TestUntouchedBytes(t *testing.T) {
	assertMerges(t, "note.md", []mergeable{
		{"CRLF", "- a\r\n", "- a\r\n- x\r\n", "- a\r\n- y\r\n", "- a\r\n- x\r\n- y\r\n"},
		{"one side converts to CRLF", "- a\n", "- a\r\n- x\r\n", "- a\n- y\n", "- a\r\n- x\r\n- y\r\n"},
		{"CR alone", "- a\r", "- a\r- x\r", "- a\r- y\r", "- a\r- x\r- y\r"},
		{"mixed endings", "- a\r\n- b\n", "- a\r\n- b\n- x\r\n", "- a\r\n- b\n- y\n", "- a\r\n- b\n- x\r\n- y\n"},
		{"a byte order mark", "\uFEFF- a\n", "\uFEFF- x\n- a\n", "\uFEFF- y\n- a\n", "\uFEFF- x\n- y\n- a\n"},
		{"a mark before frontmatter", "\uFEFF---\r\nt: [a]\r\n---\r\n", "\uFEFF---\r\nt: [a, b]\r\n---\r\n", "\uFEFF---\r\nt: [a, c]\r\n---\r\n", "\uFEFF---\r\nt: [a, b, c]\r\n---\r\n"},
		{"no final newline", "- a", "- a\n- x", "- a\n- y", "- a\n- x\n- y"},
		{"one side ends the last line", "- a", "- a\n- x\n", "- a\n- y", "- a\n- x\n- y\n"},
		{"odd spacing", "\n\n#  T \n \n\n- a  \n\n\n", "\n\n#  T \n \n\n- a  \n- x\n\n\n", "\n\n#  T \n \n\n- a  \n- y\n\n\n", "\n\n#  T \n \n\n- a  \n- x\n- y\n\n\n"},
		{"a stray NUL", "- a\x00b\n", "- a\x00b\n- y\n", "- a\x00b\n- x\n", "- a\x00b\n- x\n- y\n"},
		{"NULs left by a crash", "- a\n", "- a\n" + strings.Repeat("\x00", 4096) + "\n", "- x\n- a\n", "- x\n- a\n" + strings.Repeat("\x00", 4096) + "\n"},
		{"a NUL in a stamp", "Updated: 2026-01-01\x00\n", "Updated: 2026-01-03\x00\n", "Updated: 2026-01-02\x00\n", "Updated: 2026-01-03\x00\n"},
		{"Latin-1", "- caf\xe9\n", "- caf\xe9\n- th\xe9\n", "- caf\xe9\n- a\n", "- caf\xe9\n- a\n- th\xe9\n"},
	})
}

func TestOtherText(t *testing.T) {
	assertMerges(t, "log.jsonl", []mergeable{
		{"records", "1\n", "1\n2\n4\n", "1\n3\n4\n", "1\n2\n3\n4\n"},
		{"neighbouring edits", "a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"},
		{"created on both", "", "2\n", "1\n", "1\n2\n"},
	})
	assertMerges(t, "people.csv", []mergeable{{"the same header", "", "name\nAnn\n", "name\nBob\n", "name\nAnn\nBob\n"}})
	assertClashes(t, "people.csv", []clashing{{name: "two headers", ours: "name\nAnn\n", theirs: "age\n30\n"}})
	assertClashes(t, "todo.txt", []clashing{{name: "the same line", base: "a\nb\n", ours: "x\nb\n", theirs: "y\nb\nc\n", mine: "x\nb\nc\n"}})
	for _, path := range []string{"run.sh", "run"} {
		assertClashes(t, path, []clashing{{name: path, base: "#!/bin/sh\n", ours: "#!/bin/sh\ncd a\n", theirs: "#!/bin/sh\nrm b\n"}})
	}
	assertClashes(t, "data.bin", []clashing{{name: "binary", base: "\x00\na\nb\n", ours: "\x00\nA\nb\n", theirs: "\x00\na\nB\n"}})
	assertClashes(t, "note.md", []clashing{
		{name: "UTF-16 without a mark", base: "a\x00\n\x00b\x00\n\x00", ours: "A\x00\n\x00b\x00\n\x00", theirs: "a\x00\n\x00B\x00\n\x00"},
		{name: "binary without a NUL", base: "\x89PNG\x1a\n", ours: "\x89PNG\x1a\na\n", theirs: "\x89PNG\x1a\nb\n"},
	})
}

func TestDataFiles(t *testing.T) {
	object := func(members string) string { return "{\n" + members + "\n}\n" }
	apart := mergeable{"two members", object("\"a\": 1,\n\"b\": 1"), object("\"a\": 2,\n\"b\": 1"), object("\"a\": 1,\n\"b\": 2"), object("\"a\": 2,\n\"b\": 2")}
	assertMerges(t, "data.json", []mergeable{apart})
	for _, path := range []string{".memory/dynamic/units/ab/cd.json", "bot/.memory/dynamic/snapshot.json"} {
		assertClashes(t, path, []clashing{{name: "a record is whole", base: apart.base, ours: apart.ours, theirs: apart.theirs}})
	}
	assertClashes(t, "data.json", []clashing{
		{name: "created on both", ours: object(`"a": 1`), theirs: object(`"b": 1`)},
		{name: "the same member", base: apart.base, ours: apart.ours, theirs: object("\"a\": 3,\n\"b\": 2"), mine: apart.want},
		{name: "a key twice", base: apart.base, ours: object("\"k\": 1,\n\"a\": 1,\n\"b\": 1"), theirs: object("\"a\": 1,\n\"b\": 1,\n\"k\": 2"),
			yours: object("\"k\": 2,\n\"a\": 1,\n\"b\": 1")},
	})
	assertMerges(t, "data.yaml", []mergeable{{"a list", "t:\n  - a\n", "t:\n  - a\n  - c\n", "t:\n  - a\n  - b\n", "t:\n  - a\n  - b\n  - c\n"}})
	assertClashes(t, "data.yaml", []clashing{
		{name: "created on both", ours: "a: 1\n", theirs: "b: 1\n"},
		{name: "a key twice", base: "a: 1\n", ours: "k: 1\na: 1\n", theirs: "a: 1\nk: 2\n"},
	})
	assertClashes(t, "data.toml", []clashing{
		{name: "a key would land in another table", base: "[a]\nx = 1\n", ours: "[a]\nx = 1\n[b]\n", theirs: "[a]\nx = 1\ny = 1\n"},
	})
}

func TestClashNamesItsPlace(t *testing.T) {
	base, ours, theirs := front("a: 1\n")+"- on Monday\n", front("a: 2\nb: 1\n")+"- on Friday\n", front("a: 3\n")+"- on Sunday\n"
	want := []merge.Clash{
		{Line: 2, Base: "a: 1", Ours: "a: 2", Theirs: "a: 3", Reason: "the two sides gave the same field different values"},
		{Line: 6, Base: "- on Monday", Ours: "- on Friday", Theirs: "- on Sunday", Reason: "both sides changed the same text in different ways"},
	}
	if got := files("note.md", base, ours, theirs).Clashes; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	want[0].Ours, want[0].Theirs, want[1].Ours, want[1].Theirs, want[1].Line = "a: 3", "a: 2", "- on Sunday", "- on Friday", 5
	if got := files("note.md", base, theirs, ours).Clashes; !slices.Equal(got, want) {
		t.Errorf("swapped: got %+v", got)
	}
}

func TestWordDiff(t *testing.T) {
	for _, c := range [][3]string{
		{"a\nBe very brief.\n", "a\nBe quite brief.\n", "Be [-very-]{+quite+} brief.\n"},
		{"a\nb\n", "b\nc\n", "[-a-]\n{+c+}\n"},
		{"喜欢绿茶\n", "喜欢红茶\n", "喜欢[-绿-]{+红+}茶\n"},
		{"a\n", "\uFEFFa\r\n", ""},
	} {
		if got := merge.WordDiff(c[0], c[1]); got != c[2] {
			t.Errorf("WordDiff(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
