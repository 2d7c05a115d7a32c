package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestABotNameThatGitWouldRefuseIsRefused(t *testing.T) {
	t.Parallel()
	d, remote := testkit.NewDevice(t, "laptop"), testkit.NewRemote(t)
	for _, name := range []string{"...", " ", `"',`, "a<b", "two\nlines", "caf\xe9"} {
		for _, command := range []string{"init", "join"} {
			stopsWith(d, 2, "usage", command, remote.URL, "--bot", name)
			if d.Exists(".git") {
				t.Fatalf("%s made a repo for the bot %q", command, name)
			}
		}
	}
	const name = "Dr. O'Neil 小助手"
	d.Write("MEMORY.md", "- Likes tea.\n")
	d.Memory("init", remote.URL, "--bot", name).OK()
	d.Memory("sync").OK()
	if got := d.Git("log", "-1", "--format=%an").OK().Line(); got != name {
		t.Errorf("the author is %q", got)
	}
	d.Memory("init", "--bot", "Ada Jr.,").OK() // git shortens it, and the commits are still known as this device's
	d.Write("SOUL.md", "Be kind.\n")
	d.Commit("Soul", "--no-verify")
	awaitsReview(d)
}
