package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// unread returns the paths and reasons that a command names.
func unread(r testkit.Result) string {
	return fmt.Sprint(testkit.Decode[struct {
		Unread []struct{ Path, Reason string }
	}](r.OK()).Unread)
}

func TestANoteThatCannotBeReadIsNamedAndNeverWritten(t *testing.T) {
	t.Parallel()
	deep := ""
	for level := range 70 {
		deep += strings.Repeat("  ", level) + "- tea\n"
	}
	odd := map[string]string{
		"deep.md": deep, "long.md": "- tea" + strings.Repeat("\n", 100_001),
		"topics/facts.md": "- Jos\xe9 drinks tea\n- twice\n- twice\n",
	}
	k := newNotekeeper(t, odd)
	const all = "[{deep.md too_deep} {long.md too_large} {topics/facts.md not_utf8}]"
	k.is("unread", unread(k.json("search", "tea")), all)
	k.is("unread, from the index", unread(k.json("list")), all)
	k.Memory("search", "tea").OK().Says("drinks tea", "deep.md nests a list more than 64 levels", "topics/facts.md is not UTF-8 at line 1")

	for path := range odd {
		k.json("remember", "Ana likes 茶", "--topic", path).Exits(2).ErrorCode("cannot_edit").Says(path, "then run this again")
	}
	k.json("forget", k.lists("search", "drinks").Results[0].ID).Exits(2).Says("save it as UTF-8")
	k.Memory("consolidate").OK()
	k.is("a long text's file", k.remember("add", strings.Repeat("A long text. ", 60)).Path, "topics/facts-2.md")
	for path, content := range odd {
		k.is(path, k.Read(path), content)
	}

	k.Write("topics/facts.md", "- José drinks tea\n")
	k.Remove("deep.md")
	k.is("unread, once mended", unread(k.json("search", "tea")), "[{long.md too_large}]")

	const index = "# Caf\xe9\n"
	k.Write("MEMORY.md", index)
	k.Memory("remember", "Ben likes 茶", "--topic", "ben").Exits(2).Says("MEMORY.md is not UTF-8")
	if k.is("the index", k.Read("MEMORY.md"), index); k.Exists("topics/ben.md") {
		t.Error("half of a refused write is there")
	}
}

func TestPlainTextIsSearchedAndNeverEdited(t *testing.T) {
	t.Parallel()
	const text = "- The API listens on port 8080\n- requests\n- requests\n"
	k := newNotekeeper(t, map[string]string{"setup.txt": text})
	found := k.lists("recall", "which port does the API listen on").Claims
	k.hasTexts(found, "The API listens on port 8080")
	k.hasTexts(k.facts())

	k.json("forget", found[0].ID).Exits(2).ErrorCode("cannot_edit")
	k.json("remember", "The API is gone", "--supersedes", found[0].ID).Exits(2).ErrorCode("cannot_edit")
	k.remember("add", "The API listens on port 9090")
	k.hasTexts(k.lists("consolidate").Merged)
	k.is("the text file", k.Read("setup.txt"), text)
}

func TestAReadOnlyMemoryIsSearchedAsItIsNow(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"a.md": "- Ana drinks tea\n", "shut.md": "- tea\n", "vault/b.md": "- tea\n"})
	t.Cleanup(func() { k.Run("chmod", "-R", "u+rwX", ".") })
	command := []string{"git-memory", "--json"}
	if os.Geteuid() == 0 { // without its capabilities, root obeys a file's mode as any owner does
		command = append([]string{testkit.Need(t, "setpriv"), "--bounding-set=-all", "--inh-caps=-all"}, command...)
	}
	run := func(args ...string) testkit.Result { return k.Run(command[0], append(command[1:], args...)...).OK() }
	for _, drink := range []string{"green tea", "black tea"} { // with no index, then with an outdated one
		k.Write("a.md", "- Ana drinks "+drink+"\n")
		k.Run("sh", "-c", "chmod -R a-w . && chmod 0 shut.md vault").OK()
		searched := run("search", "tea")
		k.hasTexts(testkit.Decode[noteLists](searched).Results, "Ana drinks "+drink)
		k.is("unread", unread(searched), "[{shut.md unreadable} {vault/ unreadable}]")
		k.hasTexts(testkit.Decode[noteLists](run("recall", "Ana drinks tea")).Claims, "Ana drinks "+drink)
		k.Run("chmod", "-R", "u+rwX", ".").OK()
		k.is("unread, once readable", unread(k.json("search", "tea")), "[]")
	}
}
