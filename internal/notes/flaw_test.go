package notes

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestANoteInAnotherEncodingIsLocked(t *testing.T) {
	for name, c := range map[string]struct {
		encoding encoding.Encoding
		text     string
		isRead   bool
	}{
		"GBK":                   {simplifiedchinese.GBK, "安住在北京", false},
		"Shift JIS":             {japanese.ShiftJIS, "東京に住む", false},
		"Latin-1":               {charmap.ISO8859_1, "José likes tea", false},
		"UTF-16":                {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "José likes tea", true},
		"UTF-16 without a mark": {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "Ana likes tea", false},
		"UTF-32":                {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "Ana likes tea", false},
	} {
		content, err := c.encoding.NewEncoder().String("# T\n\n- " + c.text + "\n")
		if err != nil {
			t.Fatal(err)
		}
		n := Parse("a.md", []byte(content))
		if flaw, ok := errors.AsType[*Flaw](n.Locked); !ok || flaw.Reason != NotUTF8 || (n.Flaw == nil) != c.isRead {
			t.Errorf("%s: locked by %v, with the flaw %v", name, n.Locked, n.Flaw)
		}
	}
	for content, want := range map[string]string{
		"- tea\r\n- caf\xe9\r\n":            "a.md is not UTF-8 at line 2",
		byteOrderMark + "- caf\xe9\n":       "a.md is not UTF-8 at line 1",
		"- tea\n- a\n-\x00 \x00b\x00\n\x00": "a.md is not UTF-8 at line 3",
	} {
		if n := Parse("a.md", []byte(content)); n.Locked == nil || n.Locked.Error() != want || len(n.Entries) == 0 {
			t.Errorf("%q: %v, with %d entries", content, n.Locked, len(n.Entries))
		}
	}
	if n := Parse("a.md", []byte("- a crash left \x00\x00\x00 here, and a tool \ufffd there\n")); n.Locked != nil {
		t.Errorf("UTF-8 is locked: %v", n.Locked)
	}
}

func nested(levels int) (list string) {
	for level := range levels {
		list += strings.Repeat("  ", level) + "- tea\n"
	}
	return list
}

func TestANotePastALimitIsSkippedAndKeptWhole(t *testing.T) {
	for reason, cases := range map[string][][2]string{
		TooLarge: {
			{strings.Repeat("x", MaxBytes), "x"},
			{"tea" + strings.Repeat("\n", maxLines), "x"},
			{"tea" + strings.Repeat("\r", maxLines), "x"},
		},
		TooDeep: {{"# A\n## B\n" + nested(maxNesting), strings.Repeat("  ", maxNesting) + "- x\n"}},
	} {
		for _, c := range cases {
			if n := Parse("a.md", []byte(c[0])); n.Locked != nil || len(n.Entries) == 0 {
				t.Errorf("%s: at the limit: %v", reason, n.Locked)
			}
			n := Parse("a.md", []byte(c[0]+c[1]))
			if n.Flaw == nil || n.Flaw.Reason != reason || n.Locked == nil || len(n.Entries) > 0 {
				t.Errorf("%s: past the limit: %v, with %d entries", reason, n.Flaw, len(n.Entries))
			}
			if !strings.HasPrefix(string(n.Append("", "- new")), c[0]+c[1]) {
				t.Errorf("%s: an edit would lose its text", reason)
			}
		}
	}
}

func TestLongHeadingsAreCutAndStayApart(t *testing.T) {
	long := "## " + strings.Repeat("长", 5000)
	n := Parse("a.md", []byte(long+" Ana\n- tea\n"+long+" Ben\n- tea\n"))
	if ana, ben := n.Entries[0].Headings, n.Entries[1].Headings; slices.Equal(ana, ben) || len(ana[0]) > 1100 {
		t.Errorf("%q and %q", ana, ben)
	}
}

func TestPlainTextHasNoMarkersAndNoFileEntry(t *testing.T) {
	n := ParseText("copy.txt", []byte("---\nname: deploys\n---\n"+Format(testMeta(1), "tea")+"\n"))
	if len(n.Entries) == 0 || slices.ContainsFunc(n.Entries, func(e Entry) bool { return e.Marked || e.Form == File || e.ID == testMeta(1).ID }) {
		t.Errorf("got %+v", n.Entries)
	}
}

func TestWhateverMayBeEditedStaysUTF8(t *testing.T) {
	pieces := []string{"- ", "# ", "tea", "茶", "é", "\n", "\n", "\r\n", "  ", "**Ana**", ":", "\xe9", "\xb2\xe8", "\xff\xfe", "\x00", byteOrderMark}
	random := rand.New(rand.NewPCG(1, 2))
	edited := 0
	for range 2000 {
		content := ""
		for range random.IntN(10) {
			content += pieces[random.IntN(len(pieces))]
		}
		if n := Parse("a.md", []byte(content)); n.Locked == nil {
			edited++
			if after := string(n.Append("", "- 新")); strings.ToValidUTF8(after, "") != after {
				t.Fatalf("%q became %q", content, after)
			}
		}
	}
	if edited < 500 {
		t.Errorf("only %d notes could be edited", edited)
	}
}
