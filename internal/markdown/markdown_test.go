package markdown_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/markdown"
)

func TestDecodeGoesByTheByteOrderMarkAlone(t *testing.T) {
	for content, want := range map[string]string{
		"":                      "",
		"é":                     "é",
		"\ufeffa\xe9":           "a\xe9",
		"caf\xe9":               "caf\xe9",
		"a\x00b\x00":            "a\x00b\x00",
		"\xff\xfea\x00\x2d\x4e": "a中",
		"\xfe\xff\x00a\x4e\x2d": "a中",
	} {
		if got := markdown.Decode([]byte(content)); got != want {
			t.Errorf("%q gave %q", content, got)
		}
	}
}

func TestFrontmatterEndsWhereYAMLSays(t *testing.T) {
	for _, front := range []string{
		"---\na: 1\n---\n",
		"--- \r\na: 1\r\n...\r\n",
		"---\n---\n",
		"---\n\n# comment\na: 1\n\n---\n",
		"---\n{\n  a: 1\n}\n---\n",
		"---\na: |\n  ---\n  text\n---\n",
		"---\nname:slip\nb: 2\n---\n",
	} {
		if got, body := markdown.CutFrontmatter(front + "body\n---\n"); got.String() != front || body != "body\n---\n" {
			t.Errorf("%q gave %q and %q", front, got, body)
		}
	}
}

func TestTextBetweenRulesIsNoFrontmatter(t *testing.T) {
	for _, text := range []string{
		"---\na: 1\n",
		"\n---\na: 1\n---\n",
		"----\na: 1\n---\n",
		"---\n# Monday\n---\n",
		"---\nWe met.\nWhere: home\n---\n",
		"---\n\nNote: the port is 80.\n\n---\n",
		"---\n- Editor: vim\n---\n",
		"---\nEditor: vim <!-- mem:1 id=0123456789ab -->\n---\n",
	} {
		if got, body := markdown.CutFrontmatter(text); got != (markdown.Frontmatter{}) || body != text {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestFields(t *testing.T) {
	for source, want := range map[string]markdown.Fields{
		"Tags: [a, b]\nmetadata:\n  type: x\n": {"tags": {"a", "b"}, "type": {"x"}},
		"a: &one 1\nb: *one\n":                 {"a": {"1"}, "b": {"1"}},
		"&loop {a: 1, <<: *loop}\n":            {"a": {"1"}},
		"a: How: well\n'B': \"2\"\nc:\n":       {"a": {"How: well"}, "b": {"2"}},
	} {
		if got := (markdown.Frontmatter{YAML: source}).Fields(); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %q", source, got)
		}
	}
}

func TestBullets(t *testing.T) {
	for line, want := range map[string]string{
		"- a": "- ", "\t12)  a": "\t12) ", "*\u00a0a": "*\u00a0", "-\n": "-", "3.": "3.",
		"-a": "", "**a**": "", "1.5 kg": "", "2024. Then": "", "12": "", "": "",
	} {
		if got := markdown.Bullet(line); got != want {
			t.Errorf("%q gave %q", line, got)
		}
	}
}

func TestHeadings(t *testing.T) {
	for line, want := range map[string]int{"# A": 1, "###\u00a0A\n": 3, "##": 2, "#tag": 0, "####### A": 0, "A": 0} {
		if got, _ := markdown.Heading(line); got != want {
			t.Errorf("%q has level %d", line, got)
		}
	}
	for lines, want := range map[[2]string]int{{"A", "==="}: 1, {"A", "---\n"}: 2, {"Done.", "-----"}: 2, {"Done.", "---"}: 0, {"A", "--"}: 0} {
		if got := markdown.Underlined(lines[0], lines[1]); got != want {
			t.Errorf("%q has level %d", lines, got)
		}
	}
}

// FuzzCuts checks that no way of cutting a text loses a byte.
func FuzzCuts(f *testing.F) {
	for _, seed := range []string{"---\na: 1\n---\nb", "---\ra: 1\r---\r", " ---\n\n", "---", "---\n&a [*a]\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		front, body := markdown.CutFrontmatter(text)
		if front.String()+body != text || strings.Join(slices.Collect(markdown.Lines(text)), "") != text {
			t.Fatalf("%q and %q", front, body)
		}
		if fields := front.Fields(); fields.First("a") == "1" && !markdown.Enclosed(text).MaySet("a", "1") {
			t.Fatalf("a guard would miss %q", fields)
		}
	})
}
