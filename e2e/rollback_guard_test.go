package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func commitPastTheHooks(d *testkit.Device) string {
	d.T.Helper()
	d.Git("add", "-A", "--force").OK()
	d.Git("-c", "core.hooksPath=/dev/null", "commit", "-m", "Past the hooks").OK()
	return d.Head()
}

func TestAPasswordThatOnlyItsLabelGivesAwayIsNeitherPrintedNorRolledBack(t *testing.T) {
	t.Parallel()
	password := testkit.FakeToken(12)[8:22]
	for name, note := range map[string]string{
		"row":  "| Service | Password |\n|---|---|\n| mailbox | %s |\n",
		"item": "Passwords:\n- mailbox: %s\n",
	} {
		t.Run(name, func(t *testing.T) {
			k := newNotekeeper(t, map[string]string{"a.md": "- One.\n"})
			k.Write("logins.md", strings.Replace(note, "%s", password, 1))
			then := commitPastTheHooks(k.Device)
			id := k.lists("search", "mailbox").Results[0].ID
			for _, command := range [][]string{{"search", "mailbox"}, {"recall", "mailbox"}, {"list"}, {"show", id}, {"forget", id}} {
				k.Memory(command...).OK().Says("mailbox").Omits(password)
			}
			want, head := k.Files(), k.Head()
			k.Memory("rollback", id, "--to", then, "--dry-run").Exits(3).Omits(password)
			k.Memory("rollback", id, "--to", then, "--json").Exits(3).Omits(password)
			assertFiles(k.Device, want)
			k.is("head", k.Head(), head)
		})
	}
}

func TestRollbackOfAPersonaEntryIsReportedAndCanBeTakenBack(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"SOUL.md": "- Be kind to strangers.\n- Be brief.\n"})
	id := k.lists("search", "strangers").Results[0].ID
	then := k.Head()
	k.Memory("forget", id).OK()
	k.Memory("rollback", id, "--to", then, "--dry-run").OK().Says("persona, not changed yet: SOUL.md")
	done := k.Memory("rollback", id, "--to", then).OK().Says("persona: SOUL.md")
	k.is("restored", k.Read("SOUL.md"), "- Be kind to strangers.\n- Be brief.\n")
	pasteHint(k.Device, done, "git memory forget").OK()
	k.is("taken back", k.Read("SOUL.md"), "- Be brief.\n")
}

func TestRollbackNeverPublishesAnIgnoredFilesText(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	laptop.Write("diary.md", "- Shared once.\n")
	laptop.Memory("sync").OK()
	then := laptop.Head()
	laptop.Git("rm", "--cached", "diary.md").OK()
	laptop.Append(".gitignore", "diary.md\n")
	laptop.Write("diary.md", "- Only here.\n")
	laptop.Memory("sync").OK()

	done := rollBack(laptop, "diary.md", "--to", then)
	notekeeper{laptop}.is("rolled back", laptop.Read("diary.md"), "- Shared once.\n")
	laptop.Run("sh", "-c", done.TakeBack).OK()
	notekeeper{laptop}.is("taken back", laptop.Read("diary.md"), "- Only here.\n")
	laptop.Memory("sync").OK()

	laptop.Remove("diary.md")
	laptop.Write(".gitignore", strings.Replace(laptop.Read(".gitignore"), "diary.md\n", "", 1))
	laptop.Run("sh", "-c", done.TakeBack).Exits(3).Says("was ignored then")
	laptop.Memory("rollback", ".", "--to", done.Backup).OK().Says("diary.md: it was ignored then")
	converge(laptop, desktop)
	desktop.Git("log", "--all", "-p").OK().Omits("Only here")
}

func TestRollbackTakesBackUncommittedTextThatHoldsASecret(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(13)
	k := newNotekeeper(t, map[string]string{"a.md": "- One.\n", "b.md": "- One.\n"})
	then := k.Head()
	writeAll(k.Device, map[string]string{"a.md": "- Two.\n", "b.md": "- Two.\n"})
	k.Commit("Two")
	writeAll(k.Device, map[string]string{"a.md": "- Two.\n- Use " + token + "\n", "new.md": "- Also " + token + "\n"})
	before := k.Files()

	done := rollBack(k.Device, ".", "--to", then)
	k.Run("sh", "-c", done.TakeBack).OK().Says("a.md goes back uncommitted").Omits(token)
	assertFiles(k.Device, before)
	k.Git("show", "HEAD:a.md", "HEAD:b.md").OK().Says("- Two.\n- Two.\n")
	k.Git("log", "-p").OK().Omits(token)
}

func TestRollbackRefusesWhatItCannotDoInADryRunToo(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"plans/a.md": "- One.\n", "b.md": "- One.\n"})
	then := k.Head()
	k.Remove("plans")
	k.Write("b.md", "- Two.\n")
	k.Commit("Tidy")
	k.Write("plans", "A file where the folder was.\n")
	k.Memory("ignore", "plans").OK()
	want := k.Files()

	stopsWith(k.Device, 2, "bad_path", "rollback", ".", "--to", then, "--without", "B.mkd")
	stopsWith(k.Device, 4, "in_the_way", "rollback", "plans/a.md", "--to", then, "--dry-run")
	stopsWith(k.Device, 4, "in_the_way", "rollback", "plans/a.md", "--to", then)
	assertFiles(k.Device, want)
}

func TestRollbackLeadsToTheVersionsOfAFolder(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{"plans/a.md": "- Plant beans.\n", "b.md": "- One.\n"})
	k.Remove("plans")
	k.Commit("Tidy")
	pasteHint(k.Device, k.Memory("rollback", "plans", "--to", "whenever").Exits(2), "git memory log").OK().Says("Plant beans")
}

func TestRollbackWarnsADeviceThatIsBehind(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	pushLine(laptop, "Written elsewhere.")
	desktop.Git("fetch").OK()
	desktop.Memory("rollback", ".", "--to", "HEAD").OK().Says("lacks 1 commit", "git memory sync")
}
