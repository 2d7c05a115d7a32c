package e2e

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// skillReader is an agent that types the command blocks of the installed skill.
type skillReader struct {
	*testkit.Device
	commands map[string][]string // by heading, in order
}

// newMachineSkillReader follows the skill as it stands, for the whole machine.
func newMachineSkillReader(d *testkit.Device, url string) skillReader {
	d.T.Helper()
	r := skillReader{d.With("URL="+url, "BOT=Ada Bot"), skillCommands(d, "memory-sync")}
	maps.Copy(r.commands, skillCommands(d, "memory-sync/references/refusals.md"))
	return r
}

// newSkillReader follows the skill as one-memory.md says to, in the memory's folder.
func newSkillReader(d *testkit.Device, url string) skillReader {
	d.T.Helper()
	r := newMachineSkillReader(d, url).inMemory(".")
	for _, lines := range r.commands {
		for i, line := range lines {
			lines[i] = strings.ReplaceAll(line, " --all", "")
		}
	}
	maps.Copy(r.commands, skillCommands(d, "memory-sync/references/one-memory.md"))
	return r
}

func skillCommands(d *testkit.Device, page string) map[string][]string {
	d.T.Helper()
	commands := map[string][]string{}
	heading, inBlock := "", false
	for line := range strings.SplitSeq(d.Memory("skill", "show", page).OK().Stdout, "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock = line == "```sh"
		case inBlock:
			commands[heading] = append(commands[heading], line)
		case strings.HasPrefix(line, "#"):
			heading = strings.TrimLeft(line, "# ")
		}
	}
	return commands
}

func (r skillReader) inMemory(folder string) skillReader {
	return skillReader{r.With("FOLDER=" + folder), r.commands}
}

func (r skillReader) about(file string) skillReader {
	return skillReader{r.With("FILE=" + file), r.commands}
}

// follow runs a section's commands in one shell, up to the first that fails.
func (r skillReader) follow(heading string) testkit.Result {
	r.T.Helper()
	return r.followPart(heading, 0, len(r.commands[heading]))
}

// followPart is follow for a section that waits for the owner between its commands.
func (r skillReader) followPart(heading string, from, to int) testkit.Result {
	r.T.Helper()
	if from >= to || to > len(r.commands[heading]) {
		r.T.Fatalf("the skill has too few commands under %q", heading)
	}
	return r.Run("sh", "-euc", strings.Join(r.commands[heading][from:to], "\n"))
}

func (r skillReader) beforeAsking(heading string) testkit.Result {
	r.T.Helper()
	return r.followPart(heading, 0, 1)
}

func (r skillReader) afterYes(heading string) testkit.Result {
	r.T.Helper()
	return r.followPart(heading, 1, len(r.commands[heading]))
}

func wantFile(d *testkit.Device, path, want string) {
	d.T.Helper()
	if got := d.Read(path); got != want {
		d.T.Fatalf("%s on %s is %q, want %q", path, d.Name, got, want)
	}
}

func TestSkillTakesTwoDevicesThroughAConflict(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	laptop := newSkillReader(testkit.NewDevice(t, "laptop"), remote.URL)
	desktop := newSkillReader(testkit.NewDevice(t, "desktop"), remote.URL)
	laptop.Write("SOUL.md", "Be brief.\n")
	laptop.Write("MEMORY.md", "- likes tea\n")

	laptop.follow("Preflight").Exits(2).Says("git memory init")
	laptop.follow("First set-up").OK()
	empty := remote.State()
	laptop.followPart("Push", 0, 1).OK().Says("plan: push to " + remote.URL + ", branch main")
	if remote.State() != empty {
		t.Fatal("something was sent before the plan was stated")
	}
	laptop.follow("Push").OK()
	remote.Git("log", "--format=%an", "main").OK().Says("Ada Bot").Omits("Owner")

	desktop.follow("A new device").OK()
	desktop.follow("Preflight").OK().Says("guards: all on")
	testkit.AssertSame(laptop.Device, desktop.Device)

	laptop.Write("SOUL.md", "Be brief and warm.\n")
	laptop.follow("Push").OK()
	desktop.Write("SOUL.md", "Be brief and formal.\n")
	desktop.follow("Push").Exits(4).Says("SOUL.md")
	desktop.beforeAsking("Conflicts").OK().Says("this device", "formal", "the remote", "warm")
	wantFile(desktop.Device, "SOUL.md", "Be brief and formal.\n")
	desktop.about("SOUL.md").afterYes("Conflicts").OK()
	wantFile(desktop.Device, "SOUL.md", "Be brief and warm.\n")

	desktop.Write("SOUL.md", "Be brief and playful.\n")
	desktop.follow("Push").OK()
	laptop.Write("local.md", "not sent by a pull\n")
	sent := remote.State()
	laptop.follow("Pull").OK().Says("persona: ", "playful")
	if remote.State() != sent {
		t.Fatal("a pull sent something")
	}
	laptop.beforeAsking("Persona changes").OK().Says("SOUL.md", "playful")
	laptop.follow("Preflight").OK().Says("unreviewed persona")
	laptop.about("SOUL.md").afterYes("Persona changes").OK()
	laptop.follow("Preflight").OK().Omits("unreviewed persona")
}

func TestSkillLetsTheOwnerChooseOnADeviceWithNotes(t *testing.T) {
	t.Parallel()
	_, _, remote := testkit.Pair(t, map[string]string{"MEMORY.md": "- likes tea\n"})
	for choice, keepsOwn := range map[string]bool{"Keep both": true, "Take the remote's": false} {
		tablet := newSkillReader(testkit.NewDevice(t, "tablet"), remote.URL)
		own := map[bool]string{true: "kept.md", false: "replaced.md"}[keepsOwn]
		tablet.Write(own, "written here\n")
		before := tablet.Files()
		tablet.follow("A new device").Exits(4).Says(own)
		if !maps.Equal(before, tablet.Files()) {
			t.Fatal("the folder changed before the owner chose")
		}
		tablet.follow(choice).OK()
		wantFile(tablet.Device, "MEMORY.md", "- likes tea\n")
		if onRemote := remote.Git("cat-file", "-e", "main:"+own).Code == 0; tablet.Exists(own) != keepsOwn || onRemote != keepsOwn {
			t.Errorf("%s: %s is here: %v, on the remote: %v", choice, own, tablet.Exists(own), onRemote)
		}
	}
}

func TestSkillReportsAnAuthFailureAndASecret(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	server := remote.ServeHTTP()
	laptop := newSkillReader(testkit.NewDevice(t, "laptop"), server.URL)
	laptop.Write("MEMORY.md", "- likes tea\n")
	laptop.follow("First set-up").OK()
	laptop.follow("Push").Exits(5).Says("no access", "never into a chat")
	server.Store(laptop.Device, "stale-"+"password")
	laptop.follow("Push").Exits(5).Says("no access").Omits("stale-" + "password")

	server.Admit(laptop.Device)
	token := testkit.FakeToken(5)
	laptop.Write("deploy.md", "deploy with "+token+"\n")
	laptop.follow("Push").Exits(3).Says("deploy.md").Omits(token)
	laptop.beforeAsking("A secret").Exits(4).Omits(token)
	laptop.afterYes("A secret").OK()
	remote.Git("log", "-p", "main").OK().Says("likes tea", "deploy with").Omits(token)
}

func TestSkillCarriesAMemoryWithoutARemote(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "my memory.bundle")
	laptop, desktop := newSkillReader(testkit.NewDevice(t, "laptop"), ""), newSkillReader(testkit.NewDevice(t, "desktop"), file)
	laptop.Write("MEMORY.md", "- likes tea\n")
	laptop.about(file).follow("No remote").OK()
	desktop.follow("A new device").OK()
	testkit.AssertSame(laptop.Device, desktop.Device)
}
