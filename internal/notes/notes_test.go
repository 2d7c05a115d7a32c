package notes

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

const sample = `---
name: deploys
description: How we ship: carefully
metadata:
  type: procedure
---
# Deploys

We ship on Tuesdays,
never on Fridays.

## Steps
1. Tag the release
   - with a leading v
2. Run the script

| Host | Port |
|------|------|
| web  | 80   |

` + "```sh\n# not a heading\n- not an item\n```\n"

func testMeta(n int) Meta {
	return Meta{ID: fmt.Sprintf("%012x", n), Kind: Fact, Scope: Workspace, Device: "laptop", Time: time.Unix(int64(1e9+n), 0).UTC()}
}

func describe(n *Note) []string {
	var lines []string
	for _, e := range n.Entries {
		lines = append(lines, fmt.Sprintf("%d %s", e.Line, e.Text))
	}
	return lines
}

func TestEveryFormIsAnEntryHoweverTheFileIsSaved(t *testing.T) {
	want := []string{
		"1 How we ship: carefully", "9 We ship on Tuesdays,\nnever on Fridays.", "13 Tag the release", "14 with a leading v",
		"15 Run the script", "19 | web  | 80   |", "21 ```sh\n# not a heading\n- not an item\n```",
	}
	wide := []byte{0xff, 0xfe}
	for _, c := range []byte(sample) {
		wide = append(wide, c, 0)
	}
	plain := Parse("a.md", []byte(sample))
	for name, content := range map[string]string{
		"plain": sample, "BOM": byteOrderMark + sample, "no final newline": strings.TrimSpace(sample), "UTF-16": string(wide),
		"no-break spaces": strings.NewReplacer("## ", "##\u00a0", "1. ", "1.\u00a0", "description: ", "description:\u00a0").Replace(sample),
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"), "CR": strings.ReplaceAll(sample, "\n", "\r"),
	} {
		n := Parse("a.md", []byte(content))
		if got := describe(n); !slices.Equal(got, want) {
			t.Fatalf("%s: got %q", name, got)
		}
		if e := n.Entries[3]; e.ID != plain.Entries[3].ID || e.Kind != Procedure || !slices.Equal(e.Headings, []string{"Deploys", "Steps", "Tag the release"}) {
			t.Errorf("%s: got %+v", name, e)
		}
	}
}

func TestALabelStandsOverTheListsAfterIt(t *testing.T) {
	const prose = "This paragraph is a good deal too long to be taken for the label of a list"
	for before, want := range map[string][]string{
		"# People\n\n**Ana**\n":                           {"People", "**Ana**"},
		"**Ana**\n- Porto\n\n**Ben**\n\n":                 {"**Ben**"},
		"Ana\n- Porto\n\nBen\n":                           {"Ben"},
		"安的过敏：\n\n":                                       {"安的过敏："},
		prose + ":\n":                                     {prose + ":"},
		"**Ana**\nLikes:\n- tea\n\n**Allergies:**\n":      {"**Ana**", "**Allergies:**"},
		"**Ana**\n\nLikes:\n- tea\n\n**Ben**\n":           {"**Ben**"},
		"**Ana**\n- Porto\n\n" + prose + ".\n\n":          {"**Ana**"},
		"Ana:\n- Health\n\n  Allergies:\n  ":              {"Ana:", "Health", "Allergies:"},
		"- Ana\n\n  Likes:\n  - tea\n":                    nil,
		"**Ana**\n- Porto\n\n## Ben\n":                    {"Ben"},
		"**Ana**\n- Porto\n\n---\n\n":                     nil,
		"Not a label\n\n" + prose + ".\n\n<!-- end -->\n": nil,
	} {
		n := Parse("a.md", []byte(before+"- peanuts\n"))
		item, bare := n.Entries[len(n.Entries)-1], Parse("a.md", []byte("- peanuts\n")).Entries[0]
		if !slices.Equal(item.Headings, want) || item.ID != bare.ID {
			t.Errorf("after %q: under %q, with id %s", before, item.Headings, item.ID)
		}
	}
}

func TestEditsKeepTheBytesAroundThem(t *testing.T) {
	const before = byteOrderMark + "# T\r\n\r\n* one  \r\n  * nested\r\n* two\r\n\r\n## Next\r\ntail"
	n, meta := Parse("a.md", []byte(before)), testMeta(1)
	for _, c := range [][2]string{
		{string(n.Replace(n.Entries[2], meta, "2")), strings.Replace(before, "* two", "* 2 "+meta.marker(), 1)},
		{string(n.Append("T", "- three")), strings.Replace(before, "* two\r\n", "* two\r\n- three\r\n", 1)},
		{string(n.Append("New", "- three")), before + "\r\n\r\n## New\r\n\r\n- three\r\n"},
		{string(n.Remove(n.Entries[0])), strings.Replace(before, "* one  \r\n  * nested", "* nested", 1)},
		{string(Parse("a.md", []byte("one\n§\ntwo")).Append("New", "- three")), "one\n§\ntwo\n§\n- three\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %q\nwant %q", c[0], c[1])
		}
	}
}

func TestUpdatingOneOfTwoLikeLinesRenamesNeither(t *testing.T) {
	n := Parse("a.md", []byte("## Staging\n- Port 80\n## Production\n- Port 80\n"))
	after := Parse("a.md", n.Replace(n.Entries[0], n.Entries[0].Meta, "Port 81"))
	if after.Entries[0].ID != n.Entries[0].ID || after.Entries[1].ID != n.Entries[1].ID {
		t.Errorf("%+v became %+v", n.Entries, after.Entries)
	}
}

func TestANewerMarkerLocksTheNote(t *testing.T) {
	if n := Parse("a.md", []byte("- x <!-- mem:2 id=0123456789ab -->\n")); !errors.Is(n.Locked, ErrNewerFormat) {
		t.Errorf("got %v", n.Locked)
	}
}

func TestSplitRepeatsTheHeading(t *testing.T) {
	n := Parse("a.md", []byte("# T\n\n## A\n- one\n- two\n  - nested\n\n## B\n- three\n"))
	for lines, want := range map[int][2]string{
		5: {"# T\n\n## A\n- one\n", "## A\n\n- two\n  - nested\n\n## B\n- three"},
		8: {"# T\n\n## A\n- one\n- two\n  - nested\n", "## B\n- three"},
	} {
		head, tail, _ := n.Split(func(head []byte) bool { return strings.Count(string(head), "\n") <= lines })
		if got := [2]string{string(head), tail}; got != want {
			t.Errorf("%d lines: got %q", lines, got)
		}
	}
}

func TestLinks(t *testing.T) {
	e := Entry{Text: "[a](x/a%20b.md#top), [[Other|o]], [web](https://example.com), `[no](code.md)`"}
	if got, want := e.Links(), []Link{{"x/a b.md", false}, {"Other", true}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// FuzzParse checks that any bytes parse into ordered entries, and that no edit
// to them panics or changes a note that it leaves alone.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "a\n§\nb", "- x " + testMeta(1).marker() + " y\n  z", "---\na: [\n---\n```\n", "\xff\xfe-\x00", "T\n===\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		n := Parse("a.md", content)
		if n.Locked == nil && string(n.Remove()) != string(content) {
			t.Fatalf("an empty edit gave %q", n.Remove())
		}
		end := 0
		for _, e := range n.Entries[:min(len(n.Entries), 20)] {
			if e.Line <= end || e.end < e.Line || e.end > len(n.lines) || !IsID(e.ID) {
				t.Fatalf("after line %d comes %+v", end, e)
			}
			end = e.end
			e.Links()
			n.Remove(e)
			n.Replace(e, testMeta(1), "new")
		}
		n.Split(func(head []byte) bool { return len(head) < len(content)/2 })
	})
}

// FuzzStoredText checks that any text and any field come back as they were
// stored, and can neither forge an entry nor harm their neighbours.
func FuzzStoredText(f *testing.F) {
	for _, seed := range []string{"plain", "a\n\n- b\n# c\n```", "x " + testMeta(9).marker(), "a\n" + testMeta(9).marker(), "---", "a\n§\nb", `<\!-- mem:`} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, text, field string) {
		if text = Tidy(text); text == "" || !utf8.ValidString(text) {
			return
		}
		meta := testMeta(2)
		meta.Key, meta.Source, meta.Device = field, field, field
		n := Parse("a.md", []byte("# T\n\n- first\n"))
		n = Parse("a.md", n.Append("", Format(meta, text)))
		n = Parse("a.md", n.Append("", Format(testMeta(3), "last")))
		if len(n.Entries) != 3 || n.Entries[1].Text != text || n.Entries[1].Meta != meta || n.Entries[2].Meta != testMeta(3) {
			t.Fatalf("%q came back as %+v", text, n.Entries)
		}
		if got, want := string(n.Remove(n.Entries[1])), "# T\n\n- first\n"+Format(testMeta(3), "last")+"\n"; got != want {
			t.Fatalf("its removal left %q", got)
		}
	})
}
