package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestBackupsAreListedRestoredAndDroppedOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	_, desktop, remote := copyOfPair(t)
	desktop.Memory("backups").OK().Says("no backups")
	const old = "20200301T120000Z-scrub-0123456"
	desktop.Git("update-ref", "refs/memory/backup/"+old, "HEAD").OK()
	desktop.Git("update-ref", "refs/memory/backup/"+old+"-refs/heads/side", "HEAD").OK()
	desktop.Write("draft.md", "- Never committed.\n")
	desktop.Memory("join", remote.URL, "--replace", "--yes").OK().Says("git memory backups")

	listed := desktop.Memory("backups").OK().Says("before join", "deleted since: draft.md", old+"  2020-03-01 12:00, before scrub", "the same as the folder")
	pasteHint(desktop, listed, "git memory rollback").OK().Says("draft.md would be added")
	backups := testkit.Decode[struct{ Backups []struct{ Name string } }](desktop.Memory("backups", "--json").OK()).Backups
	if len(backups) != 2 {
		t.Fatalf("got %+v", backups)
	}
	desktop.Memory("backups", "--drop", "all").Exits(4).Says("lacks these versions: draft.md", "nothing is lost")
	stopsWith(desktop, 2, "bad_revision", "backups", "--drop", "no-such", "--yes")
	desktop.Memory("backups", "--drop", "30 days ago").Exits(4).Says(old).Omits("draft.md")
	pasteHint(desktop, desktop.Memory("backups", "--drop", "30 days").Exits(4).Omits("draft.md"), "git memory backups").OK()
	desktop.Git("for-each-ref").OK().Omits(old).Says(backups[0].Name)

	rollBack(desktop, "draft.md", "--to", backups[0].Name)
	assertHolds(desktop, "Never committed.")
	desktop.Memory("backups", "--drop", backups[0].Name, "--yes").OK().Says("nothing is lost")
	desktop.Git("for-each-ref").OK().Omits("backup")
}
