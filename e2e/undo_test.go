package e2e

import (
	"maps"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestUndoOfAPullChangesOnlyThisDevice(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	laptop.Memory("undo", "--json").Exits(2).ErrorCode("nothing_to_undo")
	laptop.Append("MEMORY.md", "- From the laptop.\n")
	laptop.Append("SOUL.md", "I hum.\n")
	laptop.Memory("sync").OK()
	head, state := desktop.Head(), remote.State()
	desktop.Memory("sync").OK()
	desktop.Memory("sync").OK() // one that does nothing is not the one to take back
	edit(desktop, "MEMORY.md", "likes tea", "likes green tea")

	desktop.Memory("undo").Exits(4).Says("SOUL.md would be changed")
	desktop.Memory("undo", "--yes").OK().Says("backup: ")
	desktop.Run("cat", "MEMORY.md", "SOUL.md").Says("green tea").Omits("laptop", "I hum")
	if desktop.Head() != head || remote.State() != state || len(statusOf(desktop).Unreviewed) > 0 {
		t.Fatalf("the status is %+v", statusOf(desktop))
	}
	desktop.Memory("undo", "--yes").Exits(2)
	desktop.Memory("sync").OK().Says("SOUL.md was changed")
}

func TestUndoOfWhatWasPushedIsANewCommit(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	files := laptop.Files()
	laptop.Write("MEMORY.md", "# Oops\n")
	laptop.Memory("sync").OK()
	pushed := laptop.Head()
	desktop.Write("mine.md", "Mine.\n")
	desktop.Memory("sync").OK()

	laptop.Memory("undo", "--yes").OK().Says("new commit")
	if !maps.Equal(files, laptop.Files()) {
		t.Fatalf("the folder holds %q", laptop.Files())
	}
	desktop.Memory("undo", "--yes").OK().Says("new commit")
	desktop.Run("cat", "MEMORY.md", "mine.md").OK().Says("likes tea", "Mine.")
	laptop.Memory("sync").OK()
	remote.Git("merge-base", "--is-ancestor", pushed, "main").OK()
}

func TestUndoOfAResolveAsksAgain(t *testing.T) {
	t.Parallel()
	_, desktop, _ := disputed(t)
	files := desktop.Files()
	for _, side := range []string{"", "--theirs"} {
		desktop.Memory("sync").Exits(4)
		if side != "" {
			desktop.Memory("resolve", "SOUL.md", side).OK()
		}
		desktop.Memory("undo", "--yes").OK()
		if s := statusOf(desktop); !maps.Equal(files, desktop.Files()) || s.Dirty || len(s.Conflicts)+len(s.Unreviewed) > 0 {
			t.Fatalf("the status is %+v, and the folder holds %q", s, desktop.Files())
		}
	}
}

func TestABackupPassesOverANestedRepoWithNoCommit(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Git("init", "scratch").OK()
	laptop.Append("MEMORY.md", "- More.\n")
	laptop.Memory("sync", "--yes").OK().Says("backup")
	laptop.Memory("undo", "--yes").OK()
}

func TestUndoOfAStoppedMergeKeepsWhatWasStagedSince(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := disputed(t)
	pushLine(laptop, "From the laptop.")
	desktop.Memory("sync").Exits(4)
	desktop.Write("MEMORY.md", "Precious.\n\n"+desktop.Read("MEMORY.md"))
	desktop.Git("add", "-A").OK()
	desktop.Memory("undo", "--yes").OK()
	desktop.Run("cat", "MEMORY.md").Says("Precious.").Omits("From the laptop.")
}
