package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestHistoryFollowsAnEntryAndRollbackRestoresIt(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"MEMORY.md": "- The backup is at 02:00\n"})
	id := k.remember("update", "The backup is at 03:00", "--source", "ticket 7").ID
	k.remember("add", "Bees like clover")
	k.remember("update", "The backup is at 04:00", "--supersedes", id, "--topic", "ops")
	k.Memory("forget", id).OK()
	k.finds("backups")

	versions := k.versions(id)
	if len(versions) != 4 || !versions[0].Deleted || versions[3].Text != "The backup is at 02:00" {
		t.Fatalf("got %+v", versions)
	}
	k.is("provenance", versions[2].Author+" "+versions[2].Device+" "+versions[2].Source, "Ada laptop ticket 7")
	for _, v := range versions[1:] {
		k.is("id", k.one("rollback", id, "--to", v.Rev).ID, id)
		k.finds("backups", v.Text)
	}
	k.is("again", k.one("rollback", id, "--to", versions[3].Rev).Action, "noop")
	k.finds("clover", "Bees like clover")
	k.json("rollback", id, "--to", versions[0].Rev).Exits(2).ErrorCode("not_in_revision")
	k.json("rollback", id, "--to", "--all").Exits(2).ErrorCode("bad_revision")
	k.json("history", "nothing.md").Exits(2).ErrorCode("no_such_entry")
	k.isClean()
}

func TestHistoryOfAHandWrittenLineLeadsBackToItsFirstWording(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"ops.md": "- Backups run at 02:00\n- Bees like clover\n"})
	k.Write("ops.md", "- Backups run nightly at 03:00\n- Bees like clover\n")
	k.Commit("Reword")
	id := k.lists("search", "backups").Results[0].ID
	k.Memory("history", id).OK().Says("Backups run {+nightly +}at [-02:00-]{+03:00+}")
	k.Memory("rollback", id, "--to", k.versions(id)[1].Rev).OK()
	k.finds("backups", "Backups run at 02:00")
}

func TestHistoryShowsASideLineThatChangedNoFile(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"dir/a.md": "today\n"})
	k.Git("switch", "--orphan", "side").OK()
	k.Write("dir/a.md", "long ago\n")
	k.Write("gone*.md", "only then\n")
	k.Commit("Import\n\nSource: agent\nDetail: {\"turn\": 3}", "--date=2020-01-02T03:04:05+01:00")
	k.Git("switch", "main").OK()
	k.Git("update-ref", "HEAD", k.Git("commit-tree", "-p", "HEAD", "-p", "side", "-m", "Join", "HEAD^{tree}").OK().Line()).OK()

	versions := notekeeper{k.In("dir")}.versions("a.md")
	if len(versions) != 2 {
		t.Fatalf("got %+v", versions)
	}
	old := versions[1]
	k.is("version", old.Time+" "+old.Source+" "+old.Detail+" "+old.Subject, `2020-01-02T02:04:05Z agent {"turn": 3} Import`)
	k.Memory("rollback", "gone*.md", "--to", k.versions("gone*.md")[0].Rev).OK()
	k.is("absent file", k.Read("gone*.md"), "only then\n")

	k.Write("dir/a.md", "not committed\n")
	backup := k.one("rollback", "dir/a.md", "--to", old.Rev).Backup
	k.is("file", k.Read("dir/a.md"), "long ago\n")
	k.is("backup", k.Git("show", backup+":dir/a.md").Stdout, "not committed\n")
	k.isClean()
}

func TestHistoryRollbackOfAFileRevivesWhatWasForgottenButNoSecret(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, nil)
	id, before := k.remember("add", "Bees like clover").ID, k.Head()
	k.Memory("forget", id).OK()
	k.Memory("rollback", "MEMORY.md", "--to", before).OK()
	k.finds("clover", "Bees like clover")

	token := testkit.FakeToken(7)
	k.Write("ci.md", "- Use "+token+"\n")
	k.ownerHook("none", "")
	k.Commit("Add a token")
	k.Remove("ci.md")
	k.json("rollback", "ci.md", "--to", "HEAD").Exits(3).ErrorCode("secret").Omits(token)
}

func TestRollbackPutsTheOwnersLineBackWhereItStood(t *testing.T) {
	t.Parallel()
	const note = "## Safe\n\n1. Rice crackers\n2. Apples\n\n| Food | Grams |\n|---|---|\n| figs | 20 |\n| kiwi | 30 |\n\n## Never\n\n- Peanuts\n"
	k := newNotekeeper(t, map[string]string{"food.md": note})
	rev, later := k.Head(), ""
	for _, word := range []string{"crackers", "figs"} {
		id := k.lists("search", word).Results[0].ID
		k.Memory("forget", id).OK()
		later += "- No " + id + "\n"
		k.Append("food.md", "- No "+id+"\n")
		k.Memory("rollback", id, "--to", rev).OK()
		k.is("note", k.Read("food.md"), note+later)
	}
	k.isClean()
}
