package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// repoOf commits a file for each name. "3*a%d.md" stands for three.
func repoOf(t *testing.T, names string) *testkit.Device {
	d := testkit.NewDevice(t, "laptop")
	for name := range strings.FieldsSeq(names) {
		var count int
		if n, _ := fmt.Sscanf(name, "%d*%s", &count, &name); n < 2 {
			d.Write(name, "text\n")
		}
		for i := range count {
			d.Write(fmt.Sprintf(name, i), "text\n")
		}
	}
	d.Git("init", "--initial-branch=main").OK()
	d.Commit("Start")
	return d
}

func TestASourceRepoIsNotTakenOver(t *testing.T) {
	t.Parallel()
	for _, names := range []string{
		"go.mod main.go README.md",
		"package.json 3*src/%d.ts 12*docs/%d.md AGENTS.md CLAUDE.md",
		"Cargo.toml 9*src/%d.rs MEMORY.md",
		"5*%d.py README.md",
		"12*%d.py MEMORY.md .memory/notes.md",
	} {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			d, remote := repoOf(t, names), testkit.NewRemote(t)
			d.Git("remote", "add", "origin", remote.URL).OK()
			d.Git("push", "origin", "main").OK()
			d.Write("sub/a.txt", "text\n")
			config := d.Read(".git/config")
			for _, command := range []string{"status", "sync", "doctor", "remember x"} {
				d.Memory(strings.Fields(command)...).Fails().Omits("memory init")
			}
			d.In("sub").Memory("status").Exits(2).Omits("memory init")
			d.Memory("init", "--json").Exits(4).ErrorCode("needs_yes").Says("--yes")
			d.Memory("init", remote.URL).Exits(4)
			d.Memory("join", remote.URL).Exits(4)
			if d.Read(".git/config") != config || d.Exists(".git/hooks/pre-push") {
				t.Fatal("the repo was changed")
			}
			d.Memory("init", "--yes").OK()
			d.Memory("init", "--bot", "Ada").OK()
		})
	}
}

func TestAMemoryWithScriptsIsNoSourceRepo(t *testing.T) {
	t.Parallel()
	for _, names := range []string{
		"SOUL.md package.json 9*scripts/%d.js",
		"MEMORY.md 4*%d.sh",
		"2*%d.md 9*skills/a/%d.py 9*node_modules/a/%d.js",
		"package.json build.js 30*notes/%d.md",
		"a.txt",
	} {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			d := repoOf(t, names)
			d.Memory("status").Exits(2).Says("git memory init")
			d.Memory("init").OK()
		})
	}
}
