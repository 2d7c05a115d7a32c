package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

type logChange struct{ Rev, Time, Device, Author, Path, Change, Text, Old string }

type logAnswer struct{ Changes []logChange }

func logTexts(changes []logChange) (texts []string) {
	for _, c := range changes {
		texts = append(texts, strings.TrimSpace(strings.Join([]string{c.Device, c.Change, c.Text, c.Old}, " ")))
	}
	slices.Sort(texts)
	return texts
}

func TestLogTellsWhatTwoDevicesLearned(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, map[string]string{"SOUL.md": "Be brief.\n", ".memory/policy.toml": indexOf(12)})
	k, want := notekeeper{laptop}, []string{"laptop added Be brief."}
	for n := range 9 { // past the ceiling, so that entries move
		k.remember("add", distinctFact("Ana", n))
		want = append(want, "laptop added "+distinctFact("Ana", n))
	}
	if !laptop.Exists("topics/facts.md") {
		t.Fatal("no entry has moved")
	}
	desktop.Write("SOUL.md", "Be thorough.\n")
	desktop.Write("state.json", "{}\n")
	other := notekeeper{desktop}
	other.remember("add", "The API listens on port 8080", "--topic", "api")
	desktop.Memory("forget", other.remember("update", "The API listens on port 9090").ID).OK()
	desktop.Memory("sync").OK()
	laptop.Memory("sync").OK()
	want = append(want, "desktop changed Be thorough. Be brief.", "desktop added The API listens on port 8080",
		"desktop changed The API listens on port 9090 The API listens on port 8080", "desktop removed The API listens on port 9090")

	changes := testkit.Decode[logAnswer](k.json("log", "--since", "yesterday").OK()).Changes
	changes = slices.DeleteFunc(changes, func(c logChange) bool { return c.Path == ".memory/policy.toml" })
	k.is("changes", strings.Join(logTexts(changes), "\n"), strings.Join(slices.Sorted(slices.Values(want)), "\n"))
	text := laptop.Memory("log").OK().Says("Ada on desktop", "Be [-brief-]{+thorough+}.", "port [-8080-]{+9090+}", "1 program-written file").Omits("mem:1", "state.json").Stdout
	if !strings.HasPrefix(text, "persona, ") {
		t.Errorf("the persona is not first:\n%s", text)
	}
	laptop.In("topics").Memory("log", "api.md").OK().Says("9090").Omits("SOUL.md", "cellar")
	laptop.Memory("history", "SOUL.md").OK().Says("Be [-brief-]{+thorough+}.")

	laptop.Memory("log", "--html", "week.html").OK().Says("stays on this device")
	laptop.Memory("sync").OK().Omits("week.html")
	laptop.Git("ls-files").OK().Omits("week.html")
}

func TestLogReadsDatesAndKeepsNotesInert(t *testing.T) {
	t.Parallel()
	k := notekeeper{testkit.NewDevice(t, "laptop").With("TZ=Asia/Shanghai")}
	k.Memory("init").OK()
	k.Memory("log").OK().Says("nothing was added")
	k.ownerHook("none", "")
	token := testkit.FakeToken(17)
	k.Write("a.md", "- late \x1b[2J"+token+"\n")
	k.Commit("One", "--date=2026-03-03T23:59:59+08:00")
	k.Append("a.md", "- early\n")
	k.Commit("Two", "--date=2026-03-04T00:00:00+08:00")

	k.Memory("log", "--until", "2026-03-03").OK().Says("Tuesday 2026-03-03", `late \x1b[2J[REDACTED]`).Omits("early", "\x1b")
	k.Memory("log", "--since", "2026-03-04", "--until", "2026-03-04T00:00:00+08:00").OK().Says("early").Omits("late")
	k.json("log", "--html", "../page.html").OK().Says(`"html":`).Omits(token)
	if page := k.Read("../page.html"); strings.Contains(page, token) || !strings.Contains(page, "[REDACTED]") {
		t.Error("the page has the secret, or lacks its entry")
	}
	k.json("log", "--since", "soonish").Exits(2).ErrorCode("usage")
	k.json("log", "--since", "2026-03-05", "--until", "2026-03-04").Exits(2).ErrorCode("usage")
	k.json("log", "--html", "-").Exits(2).ErrorCode("usage")
	k.json("log", "never.md").Exits(2).ErrorCode("bad_path")
}

func TestLogOfEveryMemoryOnTheDevice(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop").AtHome()
	shop := claudeProject(d, "shop")
	claudeProject(d, "blog")
	enrol(d, testkit.NewRemote(t).URL)

	var changes []logChange
	for _, m := range testkit.Decode[struct{ Memories []logAnswer }](d.Memory("log", "--all", "--json", "MEMORY.md").OK()).Memories {
		changes = append(changes, m.Changes...)
	}
	notekeeper{d}.is("changes", strings.Join(logTexts(changes), "|"), "laptop added blog ships on Fridays.|laptop added shop ships on Fridays.")
	shop.Memory("log", ".").OK().Says("shop ships").Omits("blog ships")
	shop.Memory("log", "--all", "--html", "all.html").OK().Says("do not commit it")
	shop.Memory("log", "--all", "--html", "all.html", "--json").OK().Says(`"html":`)
	if page := shop.Read("all.html"); !strings.Contains(page, "blog ships") || !strings.Contains(page, "shop ships") {
		t.Error("the page lacks a memory")
	}
}
