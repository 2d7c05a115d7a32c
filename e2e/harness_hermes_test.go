package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func hermesState() []string {
	return []string{".env", "auth.json", "config.yaml", "state.db", "sessions/1.md", "logs/agent.log", "memories/MEMORY.md.bak.1", "pairing/new-in-this-release.md"}
}

// hermesDevice works in the home of Hermes, whose state the secret scanner would not notice.
func hermesDevice(t *testing.T, name string) *testkit.Device {
	t.Helper()
	d := atHome(t, name).In(".hermes")
	d.Write("SOUL.md", "Be brief.\n")
	d.Write("memories/USER.md", "Likes tea.\n")
	for _, file := range hermesState() {
		d.Write(file, "state of the "+name+"\n")
	}
	return d
}

func wantHermesStateUntouched(d *testkit.Device) {
	d.T.Helper()
	for _, file := range hermesState() {
		wantFile(d, file, "state of the "+d.Name+"\n")
	}
	if d.Exists(".git") {
		d.Git("cat-file", "--batch-all-objects", "--batch").OK().Omits("state of the " + d.Name)
	}
}

func TestHarnessHermesSyncsFromAnAllowList(t *testing.T) {
	t.Parallel()
	remote, laptop, desktop := testkit.NewRemote(t), hermesDevice(t, "laptop"), hermesDevice(t, "desktop")
	laptop.Memory("-C", "memories", "init", "--harness", "hermes", "--json").Exits(2).ErrorCode("bad_folder")
	laptop.Memory("init", remote.URL).OK().Says("harness hermes")
	laptop.Memory("sync").OK().Omits("mended")
	if got := remote.Git("ls-tree", "-r", "--name-only", "main").OK().Stdout; got != ".memory/policy.toml\nSOUL.md\nmemories/USER.md\n" {
		t.Fatalf("the remote holds:\n%s", got)
	}
	wantHermesStateUntouched(laptop)

	laptop.Append(".memory/policy.toml", "# the owner's own line\n")
	laptop.Memory("sync").OK()
	desktop.In("..").Memory("init", "--harness", "hermes").OK()
	desktop.In("..").Memory("join", remote.URL, "--harness", "hermes").Exits(4).Says(".hermes join " + remote.URL + " --harness hermes --merge")
	desktop.In("..").Memory("join", remote.URL, "--harness", "hermes", "--merge").OK()
	wantFile(desktop, ".memory/policy.toml", laptop.Read(".memory/policy.toml"))
	wantHermesStateUntouched(desktop)

	desktop.Git("add", "--force", "state.db").OK()
	desktop.Git("commit", "-m", "Add the state").Fails().Says("private")
}

func TestHarnessHermesStateStaysWhateverTheRemotesPolicy(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, map[string]string{
		"SOUL.md": "Be brief.\n", "memories/MEMORY.md": "Walks at noon.\n", ".memory/policy.toml": "version = 1\n[private]\npaths = []\n",
	})
	for _, choice := range [][]string{{"--merge"}, {"--replace", "--yes"}} {
		d := hermesDevice(t, "tablet")
		d.In("..").Memory(append([]string{"join", remote.URL, "--harness", "hermes"}, choice...)...).OK().Says("was kept as it is")
		d.Memory("sync", "--yes").OK()
		d.Memory("join", remote.URL, "--replace", "--yes").OK()
		wantFile(d, ".memory/policy.toml", laptop.Read(".memory/policy.toml"))
		wantFile(d, "memories/MEMORY.md", "Walks at noon.\n")
		wantHermesStateUntouched(d)
	}

	joined := hermesDevice(t, "tablet")
	joined.Memory("join", remote.URL, "--merge").OK()
	laptop.Write("SOUL.md", "Be warm.\n")
	laptop.Write("config.yaml", "model: other\n")
	laptop.Write("pairing/new-in-this-release.md", "from the laptop\n")
	laptop.Memory("sync").OK()
	joined.Git("pull").Fails()
	joined.Write("SOUL.md", "Be formal.\n")
	joined.Memory("sync").Exits(4).Says("config.yaml")
	wantHermesStateUntouched(joined)
	joined.Git("add", "--force", "state.db").OK()
	joined.Git("commit", "-m", "Add the state").Fails().Says("private")

	d := hermesDevice(t, "phone")
	d.In("..").Memory("join", remote.URL, "--harness", "hermes", "--replace", "--yes").Exits(3).Says("config.yaml", "pairing/new-in-this-release.md")
	wantHermesStateUntouched(d)
}

func TestHarnessHermesIsToldOfWhatItWouldNotSee(t *testing.T) {
	t.Parallel()
	const index, fact = "memories/MEMORY.md", "The owner prefers metric units"
	k := notekeeper{hermesDevice(t, "laptop")}
	full := strings.Repeat("A line of Hermes' own.\n§\n", 87) + "The last."
	k.Write(index, full)
	k.Memory("init").OK()
	k.Commit("Start")
	stopsWith(k.Device, 2, "too_large", "remember", fact).Says("Hermes would not see it", "--topic")
	wantFile(k.Device, index, full)

	k.Memory("remember", fact, "--topic", "units").OK().Says("only by a search", "git memory consolidate")
	k.Write(index, "A line of Hermes' own.\n§\nThe last.")
	k.Memory("consolidate").OK()
	if added := k.one("remember", "The build runs on Fridays"); added.Path != index || added.Warning != "" || !strings.Contains(k.Read(index), "topics/units.md") {
		t.Errorf("with room again, remember gave %+v, and the index is:\n%s", added, k.Read(index))
	}
}
