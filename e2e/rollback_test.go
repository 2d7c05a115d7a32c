package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

type rolledBack struct {
	Action, Backup string
	TakeBack       string `json:"take_back"`
	Files, Kept    []struct{ Path string }
}

// atNoon is the device with its clock at noon of a day in March 2020.
func atNoon(d *testkit.Device, day int) *testkit.Device {
	date := fmt.Sprintf("2020-03-%02dT12:00:00Z", day)
	return d.With("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
}

// datedPair starts its history on 1 March 2020.
func datedPair(t *testing.T) (laptop, desktop *testkit.Device) {
	t.Helper()
	laptop, desktop, remote := testkit.NewDevice(t, "laptop"), testkit.NewDevice(t, "desktop"), testkit.NewRemote(t)
	writeAll(laptop, starterMemory())
	laptop.Memory("init", remote.URL, "--bot", "Ada").OK()
	atNoon(laptop, 1).Memory("sync").OK()
	desktop.Memory("join", remote.URL, "--bot", "Ada").OK()
	return laptop, desktop
}

func rollBack(d *testkit.Device, args ...string) rolledBack {
	d.T.Helper()
	return testkit.Decode[rolledBack](d.Memory(append([]string{"rollback", "--json"}, args...)...).OK())
}

func assertFiles(d *testkit.Device, want map[string]string) {
	d.T.Helper()
	if got := d.Files(); !maps.Equal(got, want) {
		d.T.Fatalf("%s has\n%q\nwant\n%q", d.Name, got, want)
	}
}

// pasteHint runs the first printed command that starts with some words.
func pasteHint(d *testkit.Device, printed testkit.Result, start string) testkit.Result {
	d.T.Helper()
	command := regexp.MustCompile(regexp.QuoteMeta(start) + ".*").FindString(printed.Says(start).Stdout + printed.Stderr)
	return d.Run("sh", "-c", command)
}

func TestRollbackGivesADaysNotesOnEveryDevice(t *testing.T) {
	t.Parallel()
	laptop, desktop := datedPair(t)
	laptop.Append("MEMORY.md", "- Bees like clover.\n")
	atNoon(laptop, 2).Memory("sync").OK()
	desktop.Write("desk.md", "- Written offline.\n")
	atNoon(desktop, 3).Commit("Offline")
	want := laptop.Files()
	want["desk.md"] = "- Written offline.\n"

	laptop.Write("SOUL.md", "Be curt.\n")
	laptop.Remove("记忆")
	atNoon(laptop, 5).Memory("sync").OK()
	laptop.Write("late/clock.md", "- Written under a clock that was behind.\n")
	atNoon(laptop, 2).Memory("sync").OK()
	atNoon(desktop, 6).Memory("sync").OK()
	desktop.Memory("accept").OK()
	laptop.Memory("sync").OK()
	laptop.Write("draft.md", "- Never committed.\n")
	before, head := laptop.Files(), laptop.Head()

	laptop.Memory("rollback", ".", "--to", "2020-03-03", "--dry-run").OK().Says("late/clock.md would be deleted", "[-", "nothing was changed")
	assertFiles(laptop, before)
	laptop.Git("for-each-ref").OK().Omits("backup").Says(head)
	done := rollBack(laptop, ".", "--to", "2020年3月3日")
	assertFiles(laptop, want)
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK().Says("persona: SOUL.md was changed")
	testkit.AssertSame(laptop, desktop)
	desktop.Memory("status").OK().Says("unreviewed persona: SOUL.md")
	if again := rollBack(desktop, ".", "--to", "2020-03-03"); again.Action != "noop" {
		t.Errorf("the desktop reads that day otherwise: %+v", again)
	}
	laptop.Run("sh", "-c", done.TakeBack).OK()
	assertFiles(laptop, before)

	pasteHint(laptop, laptop.Memory("rollback", ".", "--to", "2020-02-29").Exits(2).Says("2020-03-01"), "git memory rollback").OK().Says("would restore")
	stopsWith(laptop, 2, "bad_revision", "rollback", ".", "--to", "2999-01-01")
	laptop.Memory("rollback", ".", "--to", "3d", "--dry-run").OK().Says("draft.md would be deleted", "(2020-03-06")
	laptop.Memory("log", "--until", "3 days").OK().Says("late/clock.md").Omits("Never committed")
	stopsWith(laptop, 2, "not_in_revision", "rollback", "late", "--to", "2020-03-03")
	laptop.Git("tag", "2020-03-01").OK()
	laptop.Memory("rollback", ".", "--to", "2020-03-01").OK().Says("no change", "not read as a date")
}

func TestRollbackLoosensNoGuard(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(11)
	k := newNotekeeper(t, map[string]string{"a.md": "- One.\n", "mine.md": "- Shared once.\n", "drafts/b.md": "- Draft.\n", ".memory/allow/0123456789ab": ""})
	k.Write("ci.md", "- Use "+token+"\n")
	writeAll(k.Device, map[string]string{".gitignore": "forced.md\n", "forced.md": "- Tracked all the same.\n", "diary.md": "- Ignored later.\n"})
	then := commitPastTheHooks(k.Device)
	k.Git("rm", "-r", "ci.md", "drafts", ".memory/allow", "forced.md", "diary.md").OK()
	k.Append(".gitignore", "diary.md\n")
	k.Write(".memory/policy.toml", "version = 1\n[private]\npaths = [\"/drafts/\"]\n")
	k.Write("a.md", "- Two.\n")
	k.Commit("Tighten")
	k.Memory("ignore", "mine.md").OK()
	writeAll(k.Device, map[string]string{"mine.md": "- Only here.\n", ".env": "A=1\n", "drafts/c.md": "- Private.\n"})
	want := k.Files()

	refusal := k.Memory("rollback", ".", "--to", then).Exits(3).Says("ci.md:1").Omits(token)
	assertFiles(k.Device, want)
	pasteHint(k.Device, refusal, "git memory rollback").OK().Says(".memory/policy.toml: it steers the guards", "drafts/b.md: it is private")
	want["a.md"], want["forced.md"] = "- One.\n", "- Tracked all the same.\n"
	assertFiles(k.Device, want)
	k.Memory("rollback", "mine.md", "--to", then).OK().Says("only this device's copy", "backup: ")
	k.is("a named file", k.Read("mine.md"), "- Shared once.\n")
}

func TestRollbackKeepsRestoredEntriesThroughAMerge(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	k := notekeeper{laptop}
	port, bees := k.remember("add", "The API listens on port 8080").ID, k.remember("add", "Bees like clover").ID
	then := k.Head()
	k.remember("update", "The API listens on port 9090", "--supersedes", port, "--topic", "ops")
	k.Memory("forget", bees).OK()
	converge(laptop, desktop)

	rollBack(laptop, "MEMORY.md", "--to", then)
	k.finds("API port", "The API listens on port 8080")
	k.is("again", rollBack(laptop, "MEMORY.md", "--to", then).Action, "noop")
	rollBack(laptop, ".", "--to", then)
	laptop.Memory("sync").OK()
	other := notekeeper{desktop}
	other.remember("add", "Owls hunt at night")
	converge(desktop, laptop, "port 8080", "Bees like clover", "Owls hunt")
	other.finds("API port clover", "The API listens on port 8080", "Bees like clover")

	k.remember("update", "The API listens on port 7070")
	head := k.Head()
	k.is("dry run", k.one("rollback", port, "--to", then, "--dry-run").Action+k.Head(), "update"+head)
}

func TestRollbackFollowsARenamedFolder(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("- A line that stays.\n", 9)
	k := newNotekeeper(t, map[string]string{"memory/a.md": text, "memory/b.md": "- Lost later.\n", "top.md": "- One.\n"})
	then := k.Head()
	k.Git("mv", "memory", "journal").OK()
	k.Commit("Rename")
	k.Remove("journal/b.md")
	writeAll(k.Device, map[string]string{"journal/a.md": "- All new.\n", "journal/c.md": "- Added.\n", "top.md": "- Two.\n"})
	k.Commit("Rewrite")
	want := k.Files()
	want["journal/a.md"] = text
	rollBack(k.Device, "journal/a.md", "--to", then)
	assertFiles(k.Device, want)
	want["journal/b.md"] = "- Lost later.\n"
	delete(want, "journal/c.md")
	rollBack(k.In("journal"), ".", "--to", then)
	assertFiles(k.Device, want)
	k.isClean()
}

func TestRollbackHintBringsBackOnlyWhatWasDeleted(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	laptop.Remove("记忆")
	laptop.Git("mv", "memory/2026-01-05.md", "memory/monday.md").OK()
	pushLine(laptop, "Edited along with the deletion.")
	arrival := desktop.Memory("sync").OK()
	pushLine(desktop, "Written since.")
	want := desktop.Files()
	want["记忆/café.md"] = starterMemory()["记忆/café.md"]
	pasteHint(desktop.In("memory"), arrival, "git memory rollback").OK()
	converge(desktop, laptop)
	assertFiles(laptop, want)

	then := laptop.Head()
	for i := range 5 {
		laptop.Write(fmt.Sprintf("new/%d.md", i), fmt.Sprintf("- Note %d.\n", i))
	}
	laptop.Memory("sync").OK()
	laptop.Memory("rollback", ".", "--to", then).OK().Says("more than half of the notes", "sync --yes")
	pasteHint(laptop, laptop.Memory("sync").Exits(4), "git memory rollback").OK()
	converge(laptop, desktop, "Note 4.")
}

func TestRollbackThatIsKilledLeavesAllOrNothing(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, starterMemory())
	then, old := k.Head(), k.Files()
	k.Remove("记忆")
	writeAll(k.Device, map[string]string{"MEMORY.md": "- Rewritten.\n", "new.md": "- New.\n"})
	k.Commit("Change")
	k.Write("draft.md", "- Never committed.\n")
	before, head := k.Files(), k.Head()
	killWithJournal(k.Device, "move.json", "rollback . --to "+then)
	k.Memory("backups", "--drop", "2020-01-01").OK() // any command that takes the lock
	assertFiles(k.Device, before)
	k.is("head", k.Head(), head)
	rollBack(k.Device, ".", "--to", then)
	assertFiles(k.Device, old)
	k.isClean()
}

func TestRollbackReachesAnyDayOfARandomHistory(t *testing.T) {
	t.Parallel()
	const days = 8
	random := rand.New(rand.NewPCG(17, 1))
	d := testkit.NewDevice(t, "laptop")
	d.Write("MEMORY.md", "# Memory\n")
	d.Memory("init").OK()
	names := []string{"a.md", "a.md/in.md", "-b c.md", "d/e.md", "d/f/g.md", "d/*.md", "记.md", "state.json"}
	scramble := func() {
		for range 4 {
			name := names[random.IntN(len(names))]
			if top, _, _ := strings.Cut(name, "/"); top == "a.md" {
				d.Remove(top)
			}
			if d.Remove(name); random.IntN(3) > 0 {
				d.Write(name, fmt.Sprintf("%d\n", random.IntN(1000)))
			}
		}
	}
	states := map[int]map[string]string{}
	for day := 1; day <= days; day++ {
		scramble()
		atNoon(d, day).Commit("A day's work", "--allow-empty")
		states[day] = d.Files()
	}
	for _, i := range random.Perm(days) {
		scramble()
		before := d.Files()
		done := rollBack(d, ".", "--to", fmt.Sprintf("2020-03-%02d", i+1))
		assertFiles(d, states[i+1])
		notekeeper{d}.isClean()
		if done.Backup != "" {
			d.Run("sh", "-c", done.TakeBack).OK()
			assertFiles(d, before)
		}
	}
}

func TestRollbackOfTheDotNeverFallsToTheGlobalMemory(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop").AtHome()
	project := claudeProject(d, "api")
	enrol(d, testkit.NewRemote(t).URL)
	d.Memory("rollback", ".", "--to", "today").Exits(2).Says("has a memory yet")
	project.ClaudeMemory().Write("draft.md", "- Never committed.\n")
	project.Memory("rollback", ".", "--to", "today").OK().Says("draft.md was deleted", "backup: ")
}

func TestRollbackOfALineBringsBackThatLineAlone(t *testing.T) {
	t.Parallel()
	const people = "## Ana\n\n- allergic to nuts\n- likes jazz\n\n## Bo\n\n- allergic to nuts\n- likes rock\n"
	k := newNotekeeper(t, map[string]string{"people.md": people, "fruit.md": "# Fruit\n\n- one apple\n- two pears\n- three plums\n"})
	then, anas, pears := k.Head(), k.lists("list", "people.md").Entries[0].ID, k.lists("search", "pears").Results[0].ID
	k.Memory("forget", anas).OK()
	k.Memory("forget", pears).OK()
	k.Write("fruit.md", "# New\n\nQuite another text.\n")
	k.Commit("Rewrite")
	rollBack(k.Device, anas, "--to", then)
	k.is("a line that another heading has too", k.Read("people.md"), people)
	rollBack(k.Device, pears, "--to", then)
	k.is("a line whose place is gone", k.Read("fruit.md"), "# New\n\nQuite another text.\n\n## Fruit\n\n- two pears\n")
}
