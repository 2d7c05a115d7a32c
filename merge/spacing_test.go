package merge_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func replacing(pattern, with string) func(note string) string {
	compiled := regexp.MustCompile("(?m)" + pattern)
	return func(note string) string { return compiled.ReplaceAllString(note, with) }
}

// respacings change only the white space of a note, as an editor or a formatter does.
var respacings = map[string]func(note string) string{
	"four spaces":     replacing(`^  `, "    "),
	"tabs":            replacing(`^  `, "\t"),
	"trailing spaces": replacing(`([^\r\n])(\r?)$`, "$1  $2"),
	"wide spaces":     replacing(` w`, "   w"),
	"tight tables":    replacing(` ?\| ?`, "|"),
	"blank lines":     replacing(`^(#|\r?$)`, "\n$1"),
	"wrapped":         replacing(`^(- \pL+) (.*w\d+\r?)$`, "$1\n  $2"),
}

// Whatever one device edits, moves or deletes, the other's formatter changes no word of it.
func TestWhiteSpaceGivesWay(t *testing.T) {
	words := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, "|", " | ")) }
	for name, respace := range respacings {
		t.Run(name, func(t *testing.T) {
			for seed := range *rounds / 4 {
				base, edited, _ := newAuthor(seed).versions()
				merged, clean := checkLaws(t, "note.md", base, edited, respace(base))
				if !clean || !slices.Equal(words(merged), words(edited)) {
					t.Fatalf("seed %d, clean %t\n  base %q\nedited %q\nspaced %q\nmerged %q", seed, clean, base, edited, respace(base), merged)
				}
			}
		})
	}
}

func TestSpacingAgainstAnEdit(t *testing.T) {
	assertMerges(t, "note.md", []mergeable{
		{"a paragraph is wrapped anew", "We meet on Monday\nat noon.\n", "We meet on\nMonday at noon.\n", "We meet on Friday\nat noon.\n", "We meet on Friday\nat noon.\n"},
		{"a line is added to it", "We meet\nat noon today.\n", "We meet at noon\ntoday.\n", "We meet\nat the club\nat noon today.\n", "We meet\nat the club\nat noon today.\n"},
		{"it is moved", "One two\nthree.\n\nA.\n\nB.\n", "One\ntwo three.\n\nA.\n\nB.\n", "A.\n\nB.\n\nOne two\nthree.\n", "A.\n\nB.\n\nOne\ntwo three.\n"},
		{"an item is added to a list that is indented", "- a\n  - b\n  - c\n", "- a\n    - b\n    - c\n", "- a\n  - b\n  - n\n  - c\n", "- a\n    - b\n    - n\n    - c\n"},
		{"a key is added to frontmatter that is indented", front("a:\n  b: 1\n"), front("a:\n    b: 1\n"), front("a:\n  b: 1\n  c: 1\n"), front("a:\n    b: 1\n    c: 1\n")},
		{"a space is put in", "- Port:80\n", "- Port: 80\n", "- Port:90\n", "- Port:90\n"},
		{"a block is indented", "1. a\n  ```\n  x\n  ```\n", "1. a\n    ```\n    x\n    ```\n", "1. a\n  ```\n  x\n  y\n  ```\n", "1. a\n    ```\n    x\n    y\n    ```\n"},
	})
	assertMerges(t, "run.py", []mergeable{
		{"trailing spaces", "a = 1  \n", "a = 1\nb = 1\n", "a = 2  \n", "a = 2  \nb = 1\n"},
		{"the same edit", "a = 1  \n", "a = 2\n", "a = 2  \n", "a = 2\n"},
		{"a wider indent", "if a:\n  b(1)\n", "if a:\n    b(1)\n", "if a:\n  b(2)\n", "if a:\n    b(2)\n"},
		{"a new line", "if a:\n  b()\n", "if a:\n\tb()\n", "if a:\n  b()\n  c()\n", "if a:\n\tb()\n\tc()\n"},
		{"a deletion", "if a:\n  b()\n  c()\n", "if a:\n    b()\n    c()\n", "if a:\n  b()\n", "if a:\n    b()\n"},
	})
	assertClashes(t, "run.py", []clashing{
		{name: "a new line would keep the old depth", base: "a()\nb()\n", ours: "if x:\n  a()\n  b()\n", theirs: "a()\nnew()\nb()\n"},
		{name: "another line in the place of an indented one", base: "for f:\n  a()\nlog()\n", ours: "for f:\n  a()\n  log()\n", theirs: "for f:\n  a()\nclean()\n"},
		{name: "a value moves to another column", base: "Ann\t\t5\n", ours: "Ann\t5\t\n", theirs: "Bob\t\t5\n"},
		{name: "two depths", base: "  a()\n", ours: "a()\n", theirs: "    a()\n"},
	})
}
