package files

import (
	"slices"
	"strings"
	"testing"
)

func TestABlockIsReplacedAndOtherLinesStay(t *testing.T) {
	block := Block{Start: "# start", End: "# end", KeepsCRLF: true}
	for name, c := range map[string]struct{ text, want string }{
		"empty file":        {"", "# start\nnew\n# end\n"},
		"no last newline":   {"a", "a\n# start\nnew\n# end\n"},
		"in the middle":     {"a\n# start\nold\n# end\nb", "a\n# start\nnew\n# end\nb"},
		"CRLF":              {"a\r\n# start\r\nold\r\n# end\r\n", "a\r\n# start\r\nnew\r\n# end\r\n"},
		"an editor's marks": {"\uFEFF# start  \nold\n# end", "# start\nnew\n# end\n"},
		"two after a merge": {"# start\nx\n# end\na\n# start\ny\n# end\nb\n", "# start\nnew\n# end\na\nb\n"},
		"the end is gone":   {"# start\na\n", "# start\nnew\n# end\na\n"},
		"unclosed, then ok": {"# start\na\n# start\nold\n# end\n", "# start\nnew\n# end\na\n"},
		"another block":     {"# other\na\n# end of it\n", "# other\na\n# end of it\n# start\nnew\n# end\n"},
	} {
		got := block.Cut(c.text).With("new")
		if again := block.Cut(got).With("new"); got != c.want || again != got {
			t.Errorf("%s: got %q and then %q, want %q", name, got, again, c.want)
		}
	}
}

func TestABlockKeepsLinesThatItDoesNotOwn(t *testing.T) {
	block := Block{Start: "# start: ", End: "# end", Owns: func(line string) bool { return strings.HasPrefix(line, "/") }}
	p := block.Cut("/before\n# start: label\n/a \n*.log\n/b\\ \n")
	if !slices.Equal(p.Lines, []string{"/a", `/b\ `}) || p.Label != "label" || p.Found {
		t.Errorf("got %+v", p)
	}
	if got, want := p.With("/c"), "/before\n# start: label\n/c\n# end\n*.log\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
