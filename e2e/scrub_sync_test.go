package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestScrubLetsARefusedPushThrough(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, map[string]string{"MEMORY.md": "# Memory\n"})
	token := testkit.FakeToken(50)
	laptop.Write("deploy.md", "Deploy with "+token+".\n")
	laptop.Commit("Note the deploy", "--no-verify")
	for _, name := range []string{"a", "b", "c"} {
		laptop.Write(name+".md", name+"\n")
		laptop.Commit("Add " + name)
	}
	before := remote.State()
	laptop.Git("push", "--no-verify").Fails().Says("git memory scrub").Omits(token)

	backup := testkit.Decode[struct{ Backup string }](laptop.Memory("scrub", "--yes", "--json").OK()).Backup

	laptop.Git("push", "--no-verify", "origin", backup).Fails()
	laptop.Git("push", "--no-verify", "origin", backup+":refs/heads/rescue").Fails()
	if remote.State() != before {
		t.Fatal("a refused push left a trace on the remote")
	}
	laptop.Git("push").OK()
	remote.Git("cat-file", "--batch-all-objects", "--batch").OK().Says("Deploy with [REDACTED].", "Add c").Omits(token)
	desktop.Memory("sync").OK()
	testkit.AssertSame(laptop, desktop)
}

func TestScrubNeitherRaisesNorHidesAPersonaChange(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, map[string]string{"SOUL.md": "Be kind.\n", "AGENTS.md": "Run the tests.\n"})
	unreviewed := func() string {
		status := testkit.Decode[struct{ Unreviewed json.RawMessage }](laptop.Memory("status", "--json").OK())
		return string(status.Unreviewed)
	}
	desktop.Append("SOUL.md", "Be brief.\n")
	desktop.Memory("sync").OK()
	laptop.Memory("sync").OK()
	for _, wantSoul := range []bool{true, false} {
		laptop.Append("AGENTS.md", "Deploy with "+testkit.FakeToken(51)+".\n")
		commitUnguarded(laptop, "Say how to deploy")
		laptop.Memory("scrub", "--yes").OK()
		if got := unreviewed(); strings.Contains(got, "SOUL.md") != wantSoul || strings.Contains(got, "AGENTS.md") {
			t.Fatalf("unreviewed after the scrub: %s", got)
		}
		laptop.Memory("accept").OK()
	}
}

func TestOnlyTheBackupKeepsWhatScrubTookOut(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Append("SOUL.md", "key "+testkit.FakeToken(6)+"\n")
	laptop.Commit("Oops", "--no-verify")
	laptop.Memory("sync").Exits(3)
	laptop.Memory("scrub", "--yes").OK()
	laptop.Git("log", "-p", "-m", "--exclude=refs/memory/backup/*", "--all").OK().Says("Oops").Omits(testkit.FakeToken(6))
}
