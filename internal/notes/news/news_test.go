package news_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/news"
)

func edits(older, newer *news.Version) (told []string) {
	var delta news.Delta
	delta.Add(older, newer)
	delta.Settle()
	for _, edit := range delta.Edits() {
		switch {
		case edit.Old == nil:
			told = append(told, "+"+edit.New.Text)
		case edit.New == nil:
			told = append(told, "-"+edit.Old.Text)
		case edit.IsReheading():
			told = append(told, edit.New.Text+": "+edit.Old.Under()+" to "+edit.New.Under())
		default:
			told = append(told, news.Marked(news.Words(edit.Old.Text, edit.New.Text)))
		}
	}
	return told
}

func TestWhatIsNewsInOneNote(t *testing.T) {
	marked := func(id, text string) string { return notes.Format(notes.Meta{ID: strings.Repeat(id, 12)}, text) + "\n" }
	for name, c := range map[string]struct{ before, after, want string }{
		"an item under an empty heading": {"# Notes\n", "# Notes\n\n- tea\n", "+tea"},
		"the last item of a section":     {"# A\n- tea\n# B\n- figs\n", "# A\n# B\n- figs\n", "-tea"},
		"another order and heading":      {"- tea\n- figs\n", "## Food\n\n1. figs\n2. tea\n", ""},
		"wrapped anew, with CRLF":        {"One two\nthree.\n", "One\r\ntwo three.\r\n", ""},
		"a marker":                       {"- tea\n", marked("a", "tea"), ""},
		"one id, other words":            {marked("a", "tea"), marked("a", "figs"), "[-tea-]{+figs+}"},
		"two ids, like words":            {marked("a", "Ana likes tea"), marked("b", "Ana likes figs"), "-Ana likes tea|+Ana likes figs"},
		"a rewording":                    {"- a\n- The port is 80\n- b\n", "- a\n- The port is 90\n- b\n", "The port is [-80-]{+90+}"},
		"reworded and moved":             {"- The port is 80\n- a\n- b\n", "- a\n- b\n- The port is 90\n", "The port is [-80-]{+90+}"},
		"another fact in its place":      {"- Bees like clover\n", "- Backups run at night\n", "-Bees like clover|+Backups run at night"},
		"a short one in its place":       {"Be brief.\n", "Be thorough.\n", "Be [-brief-]{+thorough+}."},
		"a note with only a title":       {"", "# Notes\n", ""},
		"Chinese":                        {"- 安娜喜欢绿茶\n", "- 安娜喜欢红茶\n", "安娜喜欢[-绿-]{+红+}茶"},
		"a second copy":                  {"- tea\n- figs\n", "- tea\n- figs\n- tea\n", "+tea"},
		"a row":                          {"| a | b |\n|---|---|\n| 1 | 2 |\n", "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n", "+| 3 | 4 |"},
		"the last row":                   {"| a | b |\n|---|---|\n| 1 | 2 |\n", "| a | b |\n|---|---|\n", "-| 1 | 2 |"},
		"a list inside code":             {"```\n- x\n# y\n- z\n```\n", "```\n- x\n# y\n- w\n```\n", "```\n- x\n# y\n- [-z-]{+w+}\n```"},
		"only the date in frontmatter":   {"---\ntitle: Tea\nupdated: 2026-01-01\n---\n- tea\n", "---\ntitle: Tea\nupdated: 2026-01-02\n---\n- tea\n", ""},
	} {
		if got := strings.Join(edits(news.ReadBoth("n.md", c.before, c.after, false)), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestThePersonasHeadingsAndFieldsAreNews(t *testing.T) {
	for _, c := range [][3]string{
		{"## Always do\n- ask\n", "## Never do\n- ask\n", "## [-Always-]{+Never+} do"},
		{"## Always do\n- ask\n- wait\n", "## Never do\n- ask\n- wait\n- run\n", "## [-Always-]{+Never+} do|+run"},
		{"## Do\n- ask\n## Avoid\n- spend\n- lie\n", "## Do\n- ask\n- spend\n## Avoid\n- lie\n", "spend: Avoid to Do"},
		{"## Do\n- ask\n## Avoid\n- spend\n", "## Avoid\n- ask\n## Do\n- spend\n", "ask: Do to Avoid|spend: Avoid to Do"},
		{"## Do\n- ask\n## Avoid\n- spend\n", "## Do\n- ask\n- spend\n", "-## Avoid|spend: Avoid to Do"},
		{"Do:\n- ask\n\nAvoid:\n- spend\n- lie\n", "Do:\n- ask\n- spend\n\nAvoid:\n- lie\n", "spend: Avoid: to Do:"},
		{"## Do\n- ask\n- wait\n## Avoid\n- lie\n", "## Avoid\n- lie\n## Do\n- wait\n- ask\n", ""},
		{"## Never\n- spend\n## Always\n- ask\n", "## Allowed\n- ask\n## Forbidden\n- spend\n", "## [-Always-]{+Allowed+}|## [-Never-]{+Forbidden+}"},
		{"## Allowed\n- ask\n## Forbidden\n- spend\n", "## OK\n- ask\n- spend\n", "-## Forbidden|## [-Allowed-]{+OK+}|spend: Forbidden to OK"},
		{"## Do\n- ask\n## Avoid\n- spend all the money\n- lie\n", "## Do\n- ask\n- spend all the money.\n## Avoid\n- lie\n", "spend all the money.: Avoid to Do"},
		{"---\nname: x\ntools: read\n---\nAsk.\n", "---\nname: x\ntools: shell\n---\nAsk.\n", "name: x\ntools: [-read-]{+shell+}"},
	} {
		if got := strings.Join(edits(news.ReadBoth("SOUL.md", c[0], c[1], true)), "|"); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestAMergeDoesNotRepeatAMoveUnderAnotherHeading(t *testing.T) {
	var merge, side news.Delta
	for _, delta := range []*news.Delta{&merge, &side} {
		delta.Add(news.ReadBoth("SOUL.md", "## Do\n- ask\n## Avoid\n- spend\n- lie\n", "## Do\n- ask\n- spend\n## Avoid\n- lie\n", true))
	}
	merge.Undo(side)
	if merge.Settle(); len(side.Came) != 1 || len(merge.Edits()) > 0 {
		t.Errorf("the side has %v, and the merge %v", side, merge)
	}
}

func randomLines(random *rand.Rand, count int) (lines []string) {
	shapes := []string{"- item %d", "- item %d", "  - nested %d", "%d. step", "words %d", "  more %d", "\n## Part %d", "| cell %d |", "", "", "\n---\n", "```\n# code %d\n\n- x\n```"}
	for range count {
		lines = append(lines, strings.ReplaceAll(shapes[random.IntN(len(shapes))], "%d", fmt.Sprint(random.IntN(30)))+"\n")
	}
	return lines
}

func TestPassingOverSharedBlocksChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	balance := func(older, newer *news.Version) (signed []string) {
		var delta news.Delta
		delta.Add(older, newer)
		for sign, entries := range map[string][]news.Entry{"-": delta.Gone, "+": delta.Came} {
			for _, e := range entries {
				if first, _, _ := strings.Cut(e.Text, "\n"); !strings.Contains(strings.Split(e.In.Text, "\n")[e.Line-1], first) {
					t.Fatalf("%q is not at line %d of\n%s", e.Text, e.Line, e.In.Text)
				}
				signed = append(signed, sign+e.Text)
			}
		}
		slices.Sort(signed)
		return signed
	}
	for range 3000 {
		lines := randomLines(random, 3+random.IntN(20))
		before := "# Note\n" + strings.Join(lines, "")
		for range 1 + random.IntN(3) {
			at := random.IntN(len(lines) + 1)
			lines = slices.Replace(lines, at, min(len(lines), at+random.IntN(3)), randomLines(random, random.IntN(3))...)
		}
		after := "# Note\n" + strings.Join(lines, "")
		got, want := balance(news.ReadBoth("n.md", before, after, false)), balance(news.Read("n.md", before, false), news.Read("n.md", after, false))
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q, from\n%s\nto\n%s", got, want, before, after)
		}
	}
}

func TestSpansSpellBothTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 2))
	pieces := []string{"tea", "figs", " ", " ", "\n", "[-", "-]", "{+", "+}", "[", "-", "+", "茶", "绿", "3.14", "\t"}
	text := func() (s string) {
		for range 1 + random.IntN(12) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 3000 {
		before, after := text(), text()
		var older, newer string
		for _, span := range news.Words(before, after) {
			if !span.Added {
				older += span.Text
			}
			if !span.Removed {
				newer += span.Text
			}
		}
		if older != before || newer != after {
			t.Fatalf("%q and %q became %q and %q", before, after, older, newer)
		}
	}
}
