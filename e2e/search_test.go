package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestSearchFoldsAndStems(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"a.md": "- She was running to the Café\n- 录音模块在休眠后崩溃\n- Bought a ＧＰＵ\n"})
	for query, want := range map[string]string{
		"runs": "She was running to the Café", "CAFE": "She was running to the Café",
		"休眠": "录音模块在休眠后崩溃", "崩": "录音模块在休眠后崩溃", "buy gpu": "Bought a ＧＰＵ",
	} {
		k.finds(query, want)
	}
	for _, query := range []string{"", `"`, "NEAR(a* AND", "x:y ^z", "'; DROP TABLE notes; --", "\xff", "--limit", strings.Repeat("word ", 20_000)} {
		k.json("search", "--", query).OK().Says(`"results":[`)
	}
	k.json("search", "x", "--limit", "0").Exits(2)
}

func TestSearchReadsAZeroWidthSpaceBothWays(t *testing.T) {
	t.Parallel()
	const keypad, insurance, chinese = "The garage\u200bkeypad sticks", "Die Ver\u00adsi\u00adche\u00adrung endet", "休\u200b眠后崩溃"
	k := newNotekeeper(t, nil)
	for _, text := range []string{keypad, insurance, chinese} {
		k.remember("add", text)
	}
	for query, want := range map[string]string{
		"garage": keypad, "keypads": keypad, "garagekeypad": keypad, "garage\u200bkeypad": keypad,
		"Versicherung": insurance, "休眠": chinese,
	} {
		k.finds(query, want)
	}
	k.finds("rung")
}

func TestSearchWeighsHeadingsNeighboursAndDates(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{
		"a.md":              "## Staging\n- The port is 81\n## Production\n- The port is 82\n",
		"b.md":              "- It weighs 3 kg\n",
		"c.md":              "- We adopted a kitten\n- It weighs 1 kg\n",
		"log/2026-03-10.md": "- Fixed the login\n",
		"log/2026-05-02.md": "- Fixed the export\n",
	})
	for query, want := range map[string]string{
		"production port": "a.md The port is 82", "what was fixed on 2 May": "log/2026-05-02.md Fixed the export",
	} {
		top := k.lists("search", query).Results[0]
		k.is(query, top.Path+" "+top.Text, want)
	}
	k.is("last", k.lists("search", "kitten weighs").Results[2].Text, "It weighs 3 kg")
}

func TestSearchFollowsTheFilesAndMendsItsIndex(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"a.md": "- tea one\n", "b.md": "- tea two\n"})
	k.finds("tea", "tea one", "tea two")
	info, _ := os.Stat(k.Path("a.md"))
	k.Write("a.md", "- tea six\n")
	if err := os.Chtimes(k.Path("a.md"), info.ModTime(), info.ModTime()); err != nil {
		t.Fatal(err)
	}
	k.Remove("b.md")
	k.Write("new/c.md", "tea ten\n")
	k.finds("tea", "tea six", "tea ten")

	databases, _ := filepath.Glob(k.Path(".git/memory/search-*.sqlite"))
	for _, damage := range []string{"", "not a database", k.Read(databases[0])[:5000]} {
		k.Write(databases[0], damage)
		k.finds("tea", "tea six", "tea ten")
	}
}

func TestSearchLeavesOutWhatIsPrivate(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"diary/a.md": "tea in the diary\n", "kept.md": "tea that is tracked\n"})
	token := testkit.FakeToken(8)
	k.Write("sessions/a.md", "tea in a session\n")
	k.Write("scratch.md", "tea that is ignored\n")
	k.Write(".gitignore", "scratch.md\nkept.md\n")
	k.Write("ci.md", "Deploy with "+token+"\n")
	k.finds("tea", "tea in the diary", "tea that is tracked")
	k.Write(".memory/policy.toml", "version = 1\n[private]\npaths = [\"diary/\", \"sessions/\"]\n")
	k.finds("tea", "tea that is tracked")
	k.Memory("recall", "diary tea").OK().Omits("in the diary")
	for _, args := range [][]string{{"search", "deploy"}, {"recall", "deploy " + token}, {"list"}} {
		k.json(args...).OK().Says("Deploy with").Omits(token)
	}
	if strings.Contains(k.Read(".git/memory/recall.jsonl"), token) {
		t.Error("the audit log holds the token")
	}
}

func TestSearchFindsActiveUnits(t *testing.T) {
	t.Parallel()
	r := newDynamicMemory(t, "mem")
	r.publish("calm", dynamicUT("a", "tea"))
	k := notekeeper{r.Device}
	if found := k.lists("search", "tea").Results; len(found) != 1 || found[0].ID != "a" {
		t.Fatalf("got %+v", found)
	}
	k.json("forget", "a").Exits(2).ErrorCode("dynamic_unit")
	r.run("retire", "a").OK()
	k.finds("tea")
}
