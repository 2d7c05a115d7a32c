package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func awaitsReview(d *testkit.Device, paths ...pathed) {
	d.T.Helper()
	if s := statusOf(d); !slices.Equal(s.Unreviewed, paths) || !s.Guarded {
		d.T.Fatalf("want %v to await review, with the guards on: %+v", paths, s)
	}
}

func TestAPulledPolicyDoesNotJudgeItsOwnMerge(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	laptop.Write(".memory/policy.toml", "version = 1\n[persona]\npaths = []\n[private]\npaths = [\"@defaults\", \"drafts/\"]\n")
	laptop.Git("mv", "SOUL.md", "old.md").OK()
	laptop.Memory("sync").OK()
	desktop.Append("SOUL.md", "Mine.\n")
	desktop.Commit("Edit the soul")
	desktop.Git("pull", "--no-edit").Fails().Says("SOUL.md", "persona")
	desktop.Memory("resolve", "SOUL.md", "--mine").OK()
	awaitsReview(desktop, pathed{".memory/policy.toml"})
}

func TestACopiedPersonaChangeIsNotThisDevicesOwn(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	edit(laptop, "SOUL.md", "briefly", "at length")
	laptop.Memory("sync").OK()
	desktop.Git("pull", "--squash").OK().Says("SOUL.md was changed")
	awaitsReview(desktop, pathed{"SOUL.md"})
	desktop.Commit("Take it")
	awaitsReview(desktop, pathed{"SOUL.md"})
	desktop.Memory("sync").OK()
	awaitsReview(desktop, pathed{"SOUL.md"})
}

func TestUndoAcceptsNoEarlierChange(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	for _, line := range []string{"First.\n", "Second.\n"} {
		laptop.Append("SOUL.md", line)
		laptop.Memory("sync").OK()
		desktop.Memory("sync").OK()
	}
	desktop.Memory("undo", "--yes").OK()
	desktop.Memory("review").Says("{+First.+}").Omits("Second")
}

func TestAPoppedStashKeepsThisDevicesText(t *testing.T) {
	t.Parallel()
	_, desktop, _ := disputed(t)
	mine := desktop.Read("SOUL.md")
	desktop.Git("stash").OK()
	desktop.Git("pull").OK()
	desktop.Git("stash", "pop").Fails()
	if desktop.Read("SOUL.md") != mine || len(statusOf(desktop).Conflicts) != 1 {
		t.Fatalf("SOUL.md holds %q", desktop.Read("SOUL.md"))
	}
}

func TestARebaseThatDropsAChangeSaysSo(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	for _, flags := range []string{"", "-s ours"} {
		laptop.Append("MEMORY.md", "- From the laptop "+flags+".\n")
		laptop.Memory("sync").OK()
		desktop.Append("MEMORY.md", "- From the desktop "+flags+".\n")
		desktop.Commit("Add a line")
		pulled := desktop.Git(strings.Fields("pull --rebase " + flags)...).OK()
		if warned := strings.Contains(pulled.Stderr, "warning: "); warned != (flags != "") {
			t.Fatal(pulled)
		}
	}
	desktop.Git("log", "-p", "--glob=refs/memory/backup").Says("From the desktop -s ours")
}

func TestARebaseFinishedByHandNamesWhatItDropped(t *testing.T) {
	t.Parallel()
	_, desktop, _ := disputed(t)
	desktop.Commit("Edit the soul")
	desktop.Git("fetch").OK()
	desktop.Git("rebase", "--no-verify", "origin/main").Fails()
	desktop.Git("add", "-A").OK()
	desktop.With("GIT_EDITOR=true").Git("rebase", "--continue").OK().Says("dropped the remote's change to SOUL.md").Omits("this device's change")
}

func TestResolveReplacesMarkersThatAnotherStrategyLeft(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	laptop.Append("MEMORY.md", "- From the laptop.\n")
	laptop.Memory("sync").OK()
	desktop.Append("MEMORY.md", "- From the desktop.\n")
	desktop.Commit("Add a line")
	desktop.Git("pull", "-s", "resolve").Fails()
	desktop.Memory("resolve", "MEMORY.md", "--mine").OK()
	desktop.Run("cat", "MEMORY.md").Says("the laptop", "the desktop").Omits("<<<")
}

func TestTheSamePersonaEditOnBothDevicesNeedsNoReview(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	for _, d := range []*testkit.Device{laptop, desktop} {
		d.Append("SOUL.md", "I hum.\n")
		d.Memory("sync").OK()
		awaitsReview(d)
	}
}

func TestAStashConflictOutlastsGitsMemoryOfIt(t *testing.T) {
	t.Parallel()
	for _, forget := range []string{"git add -A; git pull --rebase --autostash", "git reset; echo More. >>SOUL.md"} {
		for _, side := range []string{"--mine", "--theirs"} {
			_, desktop, _ := disputed(t)
			desktop.Run("sh", "-c", "git stash; git pull; git stash pop; "+forget).OK()
			desktop.Memory("sync").Exits(4).Says("SOUL.md")
			desktop.Memory("resolve", "SOUL.md", side).OK()
			for range 2 { // the stash is still there
				desktop.Memory("sync").OK()
				desktop.Append("SOUL.md", "Later.\n")
			}
		}
	}
}
