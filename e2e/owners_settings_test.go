package e2e

import (
	"maps"
	"testing"
)

func TestTheOwnersHooksJudgeAMergeThatSyncMakes(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	pushLine(laptop, "From the laptop.")
	commitNote(desktop, "notes.md", "From the desktop.")
	desktop.Write(".git/hooks/pre-merge-commit", "#!/bin/sh\ntest -e ../ok || { git diff --cached --name-only; exit 1; }\n")
	desktop.Write(".git/hooks/commit-msg", "#!/bin/sh\necho 'Checked: yes' >>\"$1\"\n")
	before := desktop.Files()
	desktop.Memory("sync").Exits(3).Says("pre-merge-commit", "MEMORY.md")
	if status := desktop.Git("status", "--porcelain").Stdout; status != "" || !maps.Equal(desktop.Files(), before) {
		t.Fatalf("the merge was not taken back: %s", status)
	}
	desktop.Write("../ok", "")
	converge(desktop, laptop, "From the laptop.", "From the desktop.")
	desktop.Git("log", "-1").Says("Merge origin/main", "Checked: yes")
}

func TestUninstallKeepsAnIdentityThatTheOwnerSetSince(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Git("config", "user.name", "Zed").OK()
	laptop.Git("config", "user.email", "zed@example.com").OK()
	laptop.Memory("uninstall").OK()
	laptop.Git("config", "--local", "--list").Says("user.name=Zed", "zed@example.com")
}
