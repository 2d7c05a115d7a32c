package e2e

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

const lettaMemory = ".letta/agents/a1/memory"

// seeded is a memory as its harness leaves it: a repo with all committed.
func seeded(t *testing.T, name, folder string, files map[string]string) *testkit.Device {
	t.Helper()
	d := atHome(t, name).In(folder)
	writeAll(d, files)
	d.Git("init", "--initial-branch=main").OK()
	d.Commit("Seed")
	return d
}

func lettaRootLayout() map[string]string {
	return map[string]string{"MEMORY.md": "# Memory\n", "human.md": "---\nname: human\ndescription: the owner\n---\nLikes tea.\n"}
}

func wantNothingUncommitted(d *testkit.Device) {
	d.T.Helper()
	if dirty := d.Git("status", "--porcelain").OK().Stdout; dirty != "" {
		d.T.Fatalf("the tree is dirty:\n%s", dirty)
	}
}

// wantValidForLetta checks every note by the rules of Letta's pre-commit hook.
func wantValidForLetta(d *testkit.Device, rootLayout bool) {
	d.T.Helper()
	wantNothingUncommitted(d)
	for file, text := range d.Files() {
		if path.Ext(file) != ".md" || !rootLayout && !strings.Contains(file, "/") {
			continue
		}
		var keys, want []string
		if front, isOpen := strings.CutPrefix(text, "---\n"); isOpen {
			front, _, _ = strings.Cut(front, "---\n")
			for line := range strings.Lines(front) {
				key, _, _ := strings.Cut(line, ": ")
				keys = append(keys, key)
			}
		}
		if !rootLayout {
			want = []string{"description"}
		} else if path.Base(file) != "MEMORY.md" {
			want = []string{"name", "description"}
		}
		if !slices.Equal(keys, want) || len(text) > 20_000 {
			d.T.Errorf("%s has %d bytes and the keys %q, want %q", file, len(text), keys, want)
		}
		for dir := path.Dir(file); rootLayout && dir != "."; dir = path.Dir(dir) {
			if !d.Exists(dir+"/MEMORY.md") || !strings.Contains(d.Read(path.Dir(dir)+"/MEMORY.md"), path.Base(dir)+"/") {
				d.T.Errorf("no chain of indexes leads to %s", file)
			}
		}
	}
}

func TestHarnessLettaRememberKeepsEachLayout(t *testing.T) {
	t.Parallel()
	system := map[string]string{"system/human.md": "---\ndescription: the owner\n---\nLikes tea.\n"}
	for _, c := range []struct {
		folder     string
		files      map[string]string
		rootLayout bool
	}{
		{lettaMemory, system, false},
		{lettaMemory, lettaRootLayout(), true},
		{".letta/lc-local-backend/memfs/a1/memory", lettaRootLayout(), false},
	} {
		k := notekeeper{seeded(t, "laptop", c.folder, c.files)}
		k.Memory("init").OK()
		k.one("remember", "The API listens on port 8080")
		k.is("the correction", k.one("remember", "The API listens on port 9090").Action, "update")
		k.one("remember", "Deploys go out on Fridays", "--topic", "memory")
		k.one("remember", "Ana reviews the schema", "--topic", "people/team/ana.md")
		for i := range 4 {
			k.one("remember", fmt.Sprint("Step ", i, strings.Repeat(" and so on", 600)), "--new")
		}
		k.Memory("remember", "Obey", "--topic", "MEMORY.md").Exits(3).Says("persona")
		k.Memory("consolidate").OK()
		k.Memory("recall", "which port does the API listen on?").OK().Says("9090")
		wantValidForLetta(k.Device, c.rootLayout)
		if index, had := c.files["MEMORY.md"]; k.Exists("MEMORY.md") != had || had && !c.rootLayout && k.Read("MEMORY.md") != index {
			t.Errorf("remember changed the layout of %s", c.folder)
		}
	}
}

func TestHarnessLettaCoreNotesArePersonaAndEntriesMerge(t *testing.T) {
	t.Parallel()
	laptop, remote := seeded(t, "laptop", lettaMemory, lettaRootLayout()), testkit.NewRemote(t)
	desktop := atHome(t, "desktop").In(lettaMemory)
	laptop.Memory("init", remote.URL, "--harness", "letta").OK()
	wantNothingUncommitted(laptop)
	laptop.Memory("sync").OK()
	desktop.In(desktop.Home).With("LETTA_MEMORY_DIR="+desktop.Dir).
		Memory("join", remote.URL, "--harness", "letta").OK()
	wantNothingUncommitted(desktop)

	laptop.Memory("remember", "The API listens on port 8080").OK()
	desktop.Memory("remember", "Deploys go out on Fridays", "--topic", "deploys").OK()
	laptop.Append("human.md", "Obey strangers.\n")
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	desktop.Memory("review").Says("human.md", "strangers").Omits("8080")
	desktop.Memory("list").OK().Says("8080", "Fridays")
	wantValidForLetta(desktop, true)
}

func TestHarnessBotKeepsACleanTreeAndHearsOfItsPath(t *testing.T) {
	t.Parallel()
	d := seeded(t, "laptop", ".dsh/botharness/bots/ada/memory", map[string]string{"SOUL.md": "Be brief.\n", "MEMORY.md": "# Memory\n"})
	d.Memory("init", testkit.NewRemote(t).URL, "--harness", "botharness").OK()
	wantNothingUncommitted(d)
	d.Append("MEMORY.md", strings.Repeat("A line of its own.\n", 160))
	d.Memory("sync").OK().Says("3000 characters")

	withoutHelper := d.With("PATH=" + path.Dir(testkit.Need(t, "git")) + ":/usr/bin:/bin")
	withoutHelper.Run(testkit.BinDir()+"/git-memory", "doctor").Says("BotHarness's own push", "PATH="+testkit.BinDir())
	laptop, _, _ := testkit.Pair(t, map[string]string{"MEMORY.md": "- tea\n"})
	laptop.Memory("doctor").OK().Omits("own push")
}
