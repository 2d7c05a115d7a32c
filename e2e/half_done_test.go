package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func commitNote(d *testkit.Device, path, text string) {
	d.T.Helper()
	d.Append(path, text+"\n")
	d.Commit("Write " + path)
}

func TestADetachedHeadIsBroughtHome(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"ahead", "behind", "diverged"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, _ := copyOfPair(t)
			texts := []string{"On the branch."}
			commitNote(desktop, "MEMORY.md", "- On the branch.")
			if where == "ahead" {
				desktop.Git("switch", "--detach").OK()
			} else {
				desktop.Git("switch", "--detach", "HEAD~1").OK()
			}
			if where != "behind" {
				commitNote(desktop, "off.md", "Off the branch.")
				desktop.Append("MEMORY.md", "- Not committed.\n")
				texts = append(texts, "Off the branch.", "Not committed.")
			}
			stopsWith(desktop, 4, "detached_head", "sync")
			desktop.Memory("doctor", "--fix").OK()
			converge(desktop, laptop, texts...)
		})
	}
}

func TestADetachedHeadThatClashesWithItsBranch(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	commitNote(desktop, "SOUL.md", "I hum.")
	commitNote(desktop, "on.md", "On the branch.")
	desktop.Git("switch", "--detach", "HEAD~2").OK()
	desktop.Append("SOUL.md", "I whistle.\n")
	desktop.Write("off.md", "Off the branch.\n")
	stopsWith(desktop, 4, "conflict", "doctor", "--fix")
	assertHolds(desktop, "I whistle.", "Off the branch.", "On the branch.")
	desktop.Memory("resolve", "SOUL.md", "--mine").OK()
	desktop.Memory("doctor", "--fix").OK()
	converge(desktop, laptop, "I whistle.", "Off the branch.", "On the branch.")
}

func TestAHalfDoneGitStepIsTakenBack(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := copyOfPair(t)
	edit(laptop, "MEMORY.md", "at nine", "at ten")
	laptop.Memory("sync").OK()
	edit(desktop, "MEMORY.md", "at nine", "at eight")
	commitNote(desktop, "first.md", "The first.")
	commitNote(desktop, "second.md", "The second.")
	desktop.Git("fetch").OK()
	start := testkit.Freeze(laptop, desktop, remote)
	for _, command := range []string{"rebase --no-verify origin/main", "rebase --no-verify --apply origin/main", "cherry-pick origin/main", "merge origin/main"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, _ := start.Restore(t)
			desktop.Git(strings.Fields(command)...).Fails()
			// The agent carries on, in a file that a rebase has taken out of the folder too.
			desktop.Write("committed.md", "Committed meanwhile.\n")
			desktop.Git("add", "--all").OK()
			if strings.HasPrefix(command, "rebase") {
				desktop.Git("commit", "--message", "Carry on").OK()
			}
			desktop.Append("MEMORY.md", "- Written meanwhile.\n")
			desktop.Append("second.md", "Added meanwhile.\n")
			if !strings.HasPrefix(command, "merge") {
				stopsWith(desktop, 4, "half_done", "sync")
			}
			desktop.Memory("doctor", "--fix").OK()
			stopsWith(desktop, 4, "conflict", "sync")
			desktop.Memory("resolve", "MEMORY.md", "--mine").OK()
			converge(desktop, laptop, "at eight", "The first.", "The second.", "Committed meanwhile.", "Written meanwhile.", "Added meanwhile.")
		})
	}
}
