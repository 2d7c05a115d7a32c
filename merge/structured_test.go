package merge_test

import "testing"

func TestListsInBrackets(t *testing.T) {
	for path, key := range map[string]string{"data.yaml": "t: ", "data.toml": "t = "} {
		cases := []mergeable{
			{"at the end", `["a"] # why`, `["a", "c"] # why`, `["a", "b"] # why`, `["a", "b", "c"] # why`},
			{"into an empty one", `[]`, `["x, y"]`, `["b"]`, `["b", "x, y"]`},
			{"the same element once", `[1]`, `[1, 2, 9]`, `[1, 3, 9]`, `[1, 2, 3, 9]`},
			{"the last one goes", `[1, 2]`, `[1]`, `[1, 2, 3]`, `[1, 3]`},
			{"no comma after the last", "[\n  1\n ]", "[\n  1,\n  3\n ]", "[\n  1,\n  2\n ]", "[\n  1,\n  2,\n  3\n ]"},
		}
		for i, c := range cases {
			cases[i] = mergeable{path + " " + c.name, key + c.base + "\n", key + c.ours + "\n", key + c.theirs + "\n", key + c.want + "\n"}
		}
		assertMerges(t, path, cases)
		assertClashes(t, path, []clashing{
			{name: "an element replaced twice", base: key + "[1]\n", ours: key + "[2]\n", theirs: key + "[3]\n"},
			{name: "a tuple would grow", base: key + "[1, 2]\n", ours: key + "[2, 3]\n", theirs: key + "[2, 4]\n"},
			{name: "brackets in a string", base: key + "'[a]'\n", ours: key + "'[a, b]'\n", theirs: key + "'[a, c]'\n"},
		})
	}
	assertClashes(t, "data.yaml", []clashing{{name: "commas in a text", base: "t: a\n", ours: "t: a, b\n", theirs: "t: a, c\n"}})
	assertClashes(t, "data.xml", []clashing{{name: "commas in an element", base: "<t>[a]</t>\n", ours: "<t>[a, b]</t>\n", theirs: "<t>[a, c]</t>\n"}})
}

func TestIndentationInDataFiles(t *testing.T) {
	assertMerges(t, "data.yaml", []mergeable{
		{"one indents, and the other edits", "m:\n  a: 1\n  b: 1\n", "m:\n    a: 1\n    b: 1\n", "m:\n  a: 2\n  b: 1\n", "m:\n    a: 2\n    b: 1\n"},
		{"both indent, and one deletes", "l:\n- a\n- b\n- c\n", "l:\n  - a\n  - b\n  - c\n  - d\n", "l:\n  - a\n  - x\n  - y\n  - c\n", "l:\n  - a\n  - x\n  - y\n  - c\n  - d\n"},
		{"both indent, and change other things", "l:\n- a\n- b\n", "l:\n  - a\n  - b\n  - c\n", "l:\n  - x\n  - a\n  - y\n  - b\n", "l:\n  - x\n  - a\n  - y\n  - b\n  - c\n"},
	})
	assertMerges(t, "data.xml", []mergeable{
		{"both add at the end", "<l>\n</l>\n", "<l>\n<i>\n<b/>\n</i>\n</l>\n", "<l>\n<i>\n<a/>\n</i>\n</l>\n", "<l>\n<i>\n<a/>\n</i>\n<i>\n<b/>\n</i>\n</l>\n"},
	})
	assertClashes(t, "data.yaml", []clashing{
		{name: "indentation that moves a key", base: "m:\n  a: 1\nb: 1\n", ours: "m:\n  a: 1\n  b: 1\n", theirs: "m:\n  a: 1\nb: 2\n"},
		{name: "an alias would mean another anchor", base: "a: &x 1\nb: 1\nc: 1\n", ours: "a: &x 1\nb: &x 2\nc: 1\n", theirs: "a: &x 1\nb: 1\nc: *x\n"},
	})
}
