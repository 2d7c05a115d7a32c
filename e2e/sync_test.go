package e2e

import (
	"maps"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

type pathed struct{ Path string }

type status struct {
	Ahead, Behind               int
	Dirty, Guarded              bool
	Unreviewed, Conflicts, Held []pathed
	HeldBack                    []string `json:"held_back"`
	Warnings                    []string
}

func statusOf(d *testkit.Device) status {
	d.T.Helper()
	return testkit.Decode[status](d.Memory("status", "--json").OK())
}

type syncReport struct {
	Plan struct {
		Remote, Branch, Direction  string
		Uncommitted, Ahead, Behind int
	}
	PersonaChanges []struct{ Path, Diff, Device string } `json:"persona_changes"`
	Conflicts      []pathed
	Warnings       []string

	Deleted         []string
	DeletedOnRemote []string `json:"deleted_on_remote"`
	HeldBack        []string `json:"held_back"`
}

func TestSyncPlansFirstAndADryRunChangesNothing(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	laptop.Append("SOUL.md", "I hum.\n")
	laptop.Memory("sync").OK().Says("plan: push to " + remote.URL + ", branch main (1 file to commit)")
	desktop.Write("b.md", "A note.\n")
	state := func() string {
		return remote.State() + desktop.Git("for-each-ref", "refs/heads", "refs/remotes").Stdout + desktop.Git("status", "--short").Stdout
	}
	before := state()
	report := testkit.Decode[syncReport](desktop.Memory("sync", "--dry-run", "--json").OK())
	if p := report.Plan; p.Remote != remote.URL || p.Branch != "main" || p.Direction != "both" || p.Uncommitted != 1 || p.Behind != 1 || len(report.PersonaChanges) != 1 {
		t.Fatalf("the report is %+v", report)
	}
	if state() != before {
		t.Fatal("a dry run changed something")
	}
	desktop.Memory("sync", "--push-only", "--json").Exits(5).ErrorCode("rejected")
	desktop.Memory("sync", "--pull-only").OK()
	if s := statusOf(desktop); s.Ahead != 2 || s.Behind != 0 || s.Dirty {
		t.Fatalf("the status is %+v", s)
	}
	desktop.Memory("sync", "--push-only").OK().Says("pushed: 2 commits")
	desktop.Memory("sync").OK().Says("nothing to exchange")
	desktop.Memory("sync", "--push-only", "--pull-only").Exits(2)
}

func TestCommitsAreTheBots(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	global := desktop.Read("../.gitconfig")
	laptop.Write("a.md", "A note.\n")
	laptop.Memory("sync", "-m", "Say hello").OK()
	desktop.Write("b.md", "A note.\n")
	desktop.Append("MEMORY.md", "- More.\n")
	desktop.With("GIT_AUTHOR_NAME=Eve", "GIT_COMMITTER_EMAIL=eve@example.com").Memory("sync").OK()
	desktop.Git("log", "--format=%an %ce %s %(trailers:key=Device,valueonly,separator=)").OK().Omits("Eve", "eve@", "Owner").
		Says("Ada ada@git-memory.invalid Merge origin/main desktop", "Add b.md; update MEMORY.md desktop", "Say hello laptop")
	if desktop.Read("../.gitconfig") != global {
		t.Fatal("the global configuration was written")
	}
}

func TestSyncAsksForWhatIsMissing(t *testing.T) {
	t.Parallel()
	laptop := testkit.NewDevice(t, "laptop")
	laptop.Memory("sync", "--json").Exits(2).ErrorCode("not_a_repo")
	laptop.Memory("init").OK()
	laptop.Memory("sync", "--json").Exits(4).ErrorCode("no_remote")
	laptop.Memory("init", testkit.NewRemote(t).URL).OK()
	laptop.Memory("sync").OK() // nothing on either side
	laptop.With("PATH="+t.TempDir()).Run("git-memory", "sync", "--json").Exits(2).ErrorCode("git_missing")
}

func TestSyncRetriesWhenAnotherDevicePushesInBetween(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	laptop.Write("a.md", "A note.\n")
	desktop.Write("b.md", "A note.\n")
	// The hook runs once git has the remote's list, so the remote's own check decides.
	desktop.Write(".git/hooks/pre-push", "#!/bin/sh\n[ -e ../raced ] || { touch ../raced; env -i PATH=\"$PATH\" HOME='"+laptop.Home+"' git -C '"+laptop.Dir+"' memory sync >&2; }\n")
	desktop.Memory("sync").OK().Says("arrived: 1 file added")
	laptop.Memory("sync").OK()
	testkit.AssertSame(laptop, desktop)
}

func TestDifferentDefaultBranchesEndOnOne(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.NewDevice(t, "laptop"), testkit.NewDevice(t, "desktop"), testkit.NewRemote(t)
	remote.Git("symbolic-ref", "HEAD", "refs/heads/dangling").OK()
	laptop.Git("init", "--initial-branch=trunk").OK()
	desktop.Git("init", "--initial-branch=master").OK()
	writeAll(laptop, starterMemory())
	for _, d := range []*testkit.Device{laptop, desktop} {
		d.Memory("init", remote.URL).OK()
		d.Memory("sync").OK()
	}
	desktop.Write("b.md", "A note.\n")
	desktop.Commit("Add b")
	desktop.Git("push").OK()
	laptop.Git("pull").OK()
	testkit.AssertSame(laptop, desktop)
	if branches := remote.Git("branch", "--format=%(refname:short)").Line(); branches != "trunk" {
		t.Fatalf("the remote has the branches %q", branches)
	}
}

func TestAStarterReadmeOffersAMerge(t *testing.T) {
	t.Parallel()
	laptop, remote := testkit.NewDevice(t, "laptop"), testkit.NewRemote(t)
	pushFromStranger(t, remote, func(d *testkit.Device) { d.Write("README.md", "# Notes\n") })
	writeAll(laptop, starterMemory())
	laptop.Memory("init", remote.URL).OK()
	laptop.Memory("sync", "--json").Exits(4).ErrorCode("unrelated").Says("--merge")
	laptop.Memory("join", remote.URL, "--merge").OK()
	laptop.Memory("sync").OK()
	remote.Git("ls-tree", "--name-only", "main").Says("README.md", "SOUL.md")
}

func TestJoinOverSeedContent(t *testing.T) {
	t.Parallel()
	laptop, remote := syncedDevice(t)
	seeded := func() *testkit.Device {
		d := testkit.NewDevice(t, "seeded")
		d.Git("init", "--initial-branch=master").OK()
		d.Git("config", "user.name", "Harness").OK()
		writeAll(d, map[string]string{"SOUL.md": "A new bot.\n", "seed.md": "Seed.\n"})
		d.Commit("Seed")
		writeAll(d, map[string]string{"seed.md": "Edited.\n", "untracked.md": "Untracked.\n", ".env": "A=b\n"})
		return d
	}

	d := seeded()
	files, config := d.Files(), d.Read(".git/config")
	d.Memory("join", remote.URL).Exits(4).Says("SOUL.md would be changed", "untracked.md would be deleted").Omits(".env")
	d.Memory("join", remote.URL, "--replace").Exits(4)
	if !maps.Equal(files, d.Files()) || d.Read(".git/config") != config {
		t.Fatal("a join that stopped changed something")
	}
	joined := testkit.Decode[struct{ Backup, Note string }](d.Memory("join", remote.URL, "--replace", "--yes", "--json").OK())
	d.Git("show", joined.Backup+":seed.md", joined.Backup+":untracked.md", joined.Backup+"^:SOUL.md").OK().Says("Edited.", "Untracked.", "A new bot.")
	if !strings.Contains(joined.Note, "credentials") || d.Read(".env") != "A=b\n" || len(statusOf(d).Unreviewed) > 0 {
		t.Fatalf("after the join: %+v, %+v", joined, statusOf(d))
	}
	d.Git("config", "user.name").Says("Harness")
	d.Memory("undo", "--yes").OK()
	if !maps.Equal(files, d.Files()) {
		t.Fatalf("after the undo the folder holds %q", d.Files())
	}
	d.Memory("join", remote.URL, "--replace", "--yes").OK().Says("persona, now in effect: ", "SOUL.md")
	d.Remove(".env")
	testkit.AssertSame(laptop, d)

	d = seeded()
	d.Memory("join", remote.URL, "--merge", "--json").Exits(4).ErrorCode("conflict")
	d.Memory("resolve", "SOUL.md", "--theirs").OK()
	d.Memory("sync").OK()
	laptop.Memory("sync").OK()
	laptop.Run("cat", "SOUL.md", "seed.md", "untracked.md").OK().Says(soul, "Edited.", "Untracked.")
}

func TestAFailedJoinLeavesNoTrace(t *testing.T) {
	t.Parallel()
	_, remote := syncedDevice(t)
	d := testkit.NewDevice(t, "desktop")
	d.Write("seed.md", "Seed.\n")
	d.Memory("join", remote.URL+"-typo", "--json").Exits(5).ErrorCode("not_found")
	d.Memory("join", remote.URL, "--json").Exits(4).ErrorCode("needs_yes")
	if d.Exists(".git") {
		t.Fatal("a join that did not happen left a repo")
	}
}

func TestANestedRepoIsNamedAndNotSynced(t *testing.T) {
	t.Parallel()
	laptop, remote := syncedDevice(t)
	laptop.Git("init", "projects/site").OK()
	writeAll(laptop, map[string]string{"projects/site/a.md": "Inside.\n", "projects/list.md": "Outside.\n"})
	laptop.Memory("sync").OK().Says("projects/site/ is a git repo of its own")
	remote.Git("ls-tree", "-r", "main").Says("projects/list.md").Omits("site")
}

func TestACommitThatTheEnvironmentGivesToTheOwnerIsWarnedOf(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Git("commit", "--allow-empty", "-m", "Note").OK().Omits("warning")
	for _, pair := range []string{"GIT_AUTHOR_NAME=Owner", "GIT_AUTHOR_EMAIL=owner@example.com"} {
		laptop.With(pair).Git("commit", "--allow-empty", "-m", "Note").OK().Says("warning: this commit's author is", "unset GIT_AUTHOR_NAME")
	}
}
