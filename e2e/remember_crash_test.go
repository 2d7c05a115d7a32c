package e2e

import (
	"maps"
	"os/exec"
	"strings"
	"testing"
)

func TestRememberSixteenWritersLoseNothing(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{".memory/policy.toml": indexOf(16)})
	var want []string
	var writers []*exec.Cmd
	for i := range 16 {
		want = append(want, distinctFact("Ann", i))
		writers = append(writers, k.Command("git-memory", "remember", want[i]), k.Command("git-memory", "search", "cellar"))
	}
	for _, writer := range writers {
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, writer := range writers {
		if err := writer.Wait(); err != nil {
			t.Errorf("%s: %v", writer, err)
		}
	}
	k.hasTexts(k.facts(), want...)
	k.is("commits", k.Git("rev-list", "--count", "--grep=^Remember", "HEAD").Line(), "16")
	k.indexFits(16)
	k.isClean()
}

// aboutToMove returns a memory whose next write changes both the index and a topic file.
func aboutToMove(t *testing.T) (k notekeeper, facts []string) {
	t.Helper()
	k = newNotekeeper(t, map[string]string{".memory/policy.toml": indexOf(12)})
	for i := range 6 {
		facts = append(facts, k.remember("add", distinctFact("Ann", i)).Text)
	}
	k.Append("MEMORY.md", "- Typed by hand\n")
	return k, append(facts, "Typed by hand")
}

// ownerHook installs a hook of the owner's, and returns what takes it out again.
func (k notekeeper) ownerHook(name, script string) (remove func()) {
	k.Write("../hooks/"+name, "#!/bin/sh\n"+script+"\n")
	before := k.Git("config", "--local", "core.hooksPath").Line()
	k.Git("config", "core.hooksPath", k.Path("../hooks")).OK()
	return func() {
		k.Remove("../hooks")
		if before != "" {
			k.Git("config", "core.hooksPath", before).OK()
		}
	}
}

func TestRememberTakesARefusedCommitBack(t *testing.T) {
	t.Parallel()
	k, _ := aboutToMove(t)
	k.ownerHook("pre-commit", "test -f topics/facts.md && echo not today >&2; exit 1")
	files := k.Files()
	k.json("remember", "Bees like clover").Exits(3).ErrorCode("commit_refused").Says("not today")
	if !maps.Equal(k.Files(), files) {
		t.Errorf("the files are now %q", k.Files())
	}
	k.is("status", k.Git("status", "--porcelain").Stdout, " M MEMORY.md\n")
}

func TestRememberSurvivesAKill(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, hook, meanwhile, retry string }{
		{"before the commit", "pre-commit", "", "add"},
		{"before a hand edit", "pre-commit", "Typed after the kill", "noop"},
		{"after the commit", "post-commit", "", "noop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			k, facts := aboutToMove(t)
			removeHook := k.ownerHook(c.hook, `kill -9 "$WRITER"; exit 1`)
			k.Run("sh", "-c", `WRITER=$$ exec git-memory remember "Bees like clover"`).Fails()
			removeHook()
			if c.meanwhile != "" {
				k.Append("MEMORY.md", "- "+c.meanwhile+"\n")
				facts = append(facts, c.meanwhile)
			}
			k.remember(c.retry, "Bees like clover")
			k.hasTexts(k.facts(), append(facts, "Bees like clover")...)
			if c.meanwhile == "" {
				k.isClean()
			}
		})
	}
}

func TestSyncTakesAKilledRememberBack(t *testing.T) {
	t.Parallel()
	laptop, _, remote := copyOfPair(t)
	laptop.Write(".git/hooks/reference-transaction", "#!/bin/sh\nrm \"$0\"; kill -9 0\n")
	if !laptop.Kill(-1, 0, "remember", "The kettle is blue.") || !strings.Contains(laptop.Read("MEMORY.md"), "kettle") {
		t.Fatal("remember was not killed between its write and its commit")
	}
	laptop.Memory("sync").OK()
	laptop.Run("cat", "MEMORY.md").Omits("kettle")
	remote.Git("log", "-p", "main").OK().Omits("kettle")
}
