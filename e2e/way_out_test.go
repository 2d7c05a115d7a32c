package e2e

import (
	"maps"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestTwoRenamesOfOneNoteAreOneChoice(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ pull, path, side, kept string }{
		{"git memory sync", "x.md", "--mine", "y.md"},
		{"git memory sync", "y.md", "--theirs", "x.md"},
		{"git pull --no-edit", "y.md", "--mine", "y.md"},
	} {
		t.Run(c.pull+c.path+c.side, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, _ := copyOfPair(t)
			want := laptop.Files()
			want[c.kept] = want["MEMORY.md"]
			delete(want, "MEMORY.md")
			laptop.Git("mv", "MEMORY.md", "x.md").OK()
			laptop.Memory("sync").OK()
			desktop.Git("mv", "MEMORY.md", "y.md").OK()
			desktop.Commit("Rename")
			desktop.Run("sh", "-c", c.pull).Fails()
			desktop.Memory("review").Says("two names", "old name")
			desktop.Memory("resolve", c.path, c.side).OK()
			converge(desktop, laptop)
			if got := desktop.Files(); !maps.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		})
	}
}

func TestGitCanAbortAMergeThatSyncStopped(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	laptop.Append("SOUL.md", "Theirs.\n")
	pushLine(laptop, "From the laptop.")
	desktop.Append("SOUL.md", "Mine.\n")
	before := desktop.Files()
	desktop.Memory("sync").Exits(4)
	desktop.Git("merge", "--abort").OK()
	if after := desktop.Files(); !maps.Equal(after, before) {
		t.Fatalf("got %q, want %q", after, before)
	}
}

func TestAMassDeletionSaysHowToTakeItBack(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	soul := laptop.Read("SOUL.md")
	laptop.Git("rm", "-q", "*.md").OK()
	laptop.Commit("Wipe")
	type stop struct{ Error struct{ Next []string } }
	next := testkit.Decode[stop](laptop.Memory("sync", "--json").Exits(4)).Error.Next
	laptop.Run("sh", "-c", next[len(next)-1]).OK()
	converge(laptop, desktop, soul)
}

func TestSyncWarnsOnASideBranch(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Git("switch", "--create", "try").OK()
	for range 2 {
		laptop.Memory("sync").OK().Says("git switch main && git merge try")
	}
	laptop.Git("switch", "main").OK()
	laptop.Memory("sync").OK().Omits("warning")
}

func TestUninstallLeavesACloneThatPulls(t *testing.T) {
	t.Parallel()
	laptop, _, remote := copyOfPair(t)
	laptop.Git("clone", "memory::"+remote.URL, "../clone").OK()
	clone := laptop.In("../clone")
	clone.Memory("uninstall").OK()
	pushLine(laptop, "From the laptop.")
	clone.Git("pull").OK()
	assertHolds(clone, "From the laptop.")
}

func TestReviewShowsWhatWasWrittenAfterTheMergeStopped(t *testing.T) {
	t.Parallel()
	_, desktop, _ := disputed(t)
	desktop.Memory("sync").Exits(4)
	desktop.Append("SOUL.md", "Written later.\n")
	desktop.Memory("review").Says("Written later.")
}

func TestTwoRenamesWithClashingEditsKeepTheNoteAndWhatTookItsPlace(t *testing.T) {
	t.Parallel()
	const plan = "- meet on Monday\n- bring the slides\n- book the large room\n- invite the whole team\n"
	laptop, desktop, _ := testkit.Pair(t, map[string]string{"plan.md": plan, "MEMORY.md": "- tea\n"})
	for d, day := range map[*testkit.Device]string{laptop: "Friday", desktop: "Sunday"} {
		d.Remove("plan.md")
		d.Write(d.Name+".md", strings.Replace(plan, "Monday", day, 1))
	}
	laptop.Memory("sync").OK()
	desktop.Memory("sync").Exits(4).Says("two names")
	desktop.Write("plan.md", "- a wholly new note\n")
	desktop.Memory("resolve", "desktop.md", "--theirs").OK()
	converge(desktop, laptop, "a wholly new note")
	desktop.Run("cat", "laptop.md").OK().Says("Friday")
}

func TestAnEditToANoteThatWasRenamedAndCopiedIsNotLost(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"memory sync", "pull --no-edit"} {
		laptop, desktop, _ := copyOfPair(t)
		laptop.Git("mv", "MEMORY.md", "index.md").OK()
		laptop.Memory("sync").OK()
		desktop.Append("MEMORY.md", "- Only here.\n")
		desktop.Run("sh", "-ec", "git commit -am Add; git fetch; git checkout origin/main -- .; git commit -m Copy").OK()
		desktop.Git(strings.Fields(command)...).Fails().Says("MEMORY.md: this device changed it")
		desktop.Memory("resolve", "MEMORY.md", "--mine").OK()
		desktop.Memory("sync").OK()
		desktop.Git("show", "origin/main:MEMORY.md").Says("Only here")
	}
}

func TestASecretInAConflictedNoteIsNoDeadEnd(t *testing.T) {
	t.Parallel()
	for _, committed := range []bool{false, true} {
		laptop, desktop, remote := copyOfPair(t)
		edit(laptop, "MEMORY.md", "at nine", "at ten")
		laptop.Memory("sync").OK()
		edit(desktop, "MEMORY.md", "at nine", "at eight")
		if committed {
			desktop.Append("MEMORY.md", "- key "+testkit.FakeToken(4)+"\n")
			desktop.Commit("Oops", "--no-verify")
		}
		desktop.Memory("sync").Exits(4)
		desktop.Append("MEMORY.md", "- Another key "+testkit.FakeToken(5)+"\n")
		desktop.Memory("resolve", "MEMORY.md", "--theirs").OK()
		desktop.Git("show", "HEAD:MEMORY.md").Says("at ten").Omits(testkit.FakeToken(5))
		desktop.Memory("sync").Exits(3).Says("scrub")
		desktop.Memory("scrub", "--yes").OK()
		desktop.Memory("sync").OK()
		remote.Git("log", "-p", "-m", "main").OK().Says("Another key").Omits(testkit.FakeToken(4), testkit.FakeToken(5))
	}
}

func TestAClashInANoteRenamedOntoANewNameIsNotLost(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"memory sync", "pull --no-edit"} {
		laptop, desktop, _ := copyOfPair(t)
		edit(laptop, "MEMORY.md", "at nine", "at ten")
		laptop.Git("mv", "MEMORY.md", "index.md").OK()
		laptop.Memory("sync").OK()
		edit(desktop, "MEMORY.md", "at nine", "at eight")
		desktop.Write("index.md", "- Another note.\n")
		desktop.Commit("Edit")
		desktop.Git(strings.Fields(command)...).Fails().Says("index.md")
		desktop.Memory("resolve", "index.md", "MEMORY.md", "--mine").OK()
		converge(desktop, laptop, "at ten", "Another note.")
		laptop.Run("cat", "MEMORY.md").Says("at eight")
	}
}

func TestWhatWasWrittenUnderTheOtherNameOfARenamedNoteStays(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	laptop.Git("mv", "MEMORY.md", "one.md").OK()
	laptop.Memory("sync").OK()
	desktop.Git("mv", "MEMORY.md", "two.md").OK()
	desktop.Memory("sync").Exits(4)
	desktop.Append("one.md", "- Written meanwhile.\n")
	desktop.Memory("resolve", "two.md", "--mine").OK()
	converge(desktop, laptop, "Written meanwhile.")
}

func TestNoEntryIsWrittenOverAStashConflict(t *testing.T) {
	t.Parallel()
	_, desktop, _ := disputed(t)
	desktop.Run("sh", "-c", "git stash; git pull; git stash pop").Fails()
	stopsWith(desktop, 4, "conflict", "remember", "The kettle is blue.")
}
