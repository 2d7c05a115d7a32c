package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func remoteFiles(remote *testkit.Remote) testkit.Result {
	return remote.Git("-c", "core.quotePath=false", "ls-tree", "-r", "--name-only", "main").OK()
}

func TestJunkAndCopiesOfPrivateFilesStayOnTheDevice(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	strays := []string{"memory/.DS_Store", "THUMBS.DB", ".MEMORY.md.swp", "bin/__pycache__/a.pyc", "memory/.dreams/corpus/a.txt",
		".env (conflicted copy)", "auth 2.json", "id_rsa.sync-conflict-20260105-101010-ABCDEFG"}
	for _, d := range []*testkit.Device{laptop, desktop} {
		for _, path := range strays {
			d.Write(path, "\x00"+d.Name)
		}
		d.Write(d.Name+".md", "A note.\n")
		d.Memory("sync").OK().Says("auth 2.json looks like a copy of a private file").Omits("DS_Store")
	}
	remoteFiles(remote).Says("laptop.md", "desktop.md").Omits(strays...)
	if statusOf(desktop).Dirty {
		t.Error("strays count as uncommitted")
	}
	desktop.Git("add", "auth 2.json").OK()
	desktop.Git("commit", "-m", "Add it by hand").Fails().Says("private")
}

func TestAMemoryThatTracksJunkGoesOnSyncing(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.NewDevice(t, "laptop"), testkit.NewDevice(t, "desktop"), testkit.NewRemote(t)
	writeAll(laptop, withFiles(map[string]string{".DS_Store": "\x00first", "auth 2.json": "{}"}))
	laptop.Git("init", "--initial-branch=main").OK()
	laptop.Commit("Start")
	laptop.Memory("init", remote.URL).OK()
	laptop.Memory("sync").OK()
	desktop.Memory("join", remote.URL).OK()
	for _, d := range []*testkit.Device{laptop, desktop, laptop} {
		writeAll(d, map[string]string{".DS_Store": "\x00" + d.Name, "auth 2.json": `{"on":"` + d.Name + `"}`})
		d.Append(d.Name+".md", "A note.\n")
		d.Commit("With plain git")
		d.Memory("sync").OK()
		assertFileIs(d, ".DS_Store", "\x00"+d.Name)
	}
	remote.Git("show", "main:.DS_Store", "main:auth 2.json").OK().Says("first").Omits("laptop", "desktop")
}

func TestIgnoreLeavesEachDeviceItsOwnCopy(t *testing.T) {
	t.Parallel()
	const file = "cache [1]/日志 #1.md"
	laptop, desktop, remote := testkit.Pair(t, withFiles(map[string]string{file: "- shared\n", "scratch.md": "- shared\n"}))
	laptop.Write(file, "- the laptop's zebra\n")
	laptop.Write("cache [1]/new.md", "- new\n")
	laptop.Git("add", "--all").OK()
	laptop.Memory("ignore", "cache [1]/").OK().Says("stays on this device: cache [1]")
	laptop.In("memory").Memory("ignore", "../scratch.md").OK()
	laptop.Remove("scratch.md")
	laptop.Memory("sync").OK()

	desktop.Write(file, "- the desktop's\n") // written before it hears of that
	desktop.Memory("sync").OK().Says("cache [1] no longer syncs")
	desktop.Append("scratch.md", "- later\n")
	desktop.Append("MEMORY.md", "- More.\n")
	desktop.Commit("With plain git")
	desktop.Git("push").OK()
	laptop.Git("pull").OK()

	assertFileIs(laptop, file, "- the laptop's zebra\n")
	assertFileIs(desktop, file, "- the desktop's\n")
	assertFileIs(desktop, "scratch.md", "- shared\n- later\n")
	remote.Git("log", "--patch", "main").OK().Omits("zebra", "desktop's", "later", "new.md")
	if s := statusOf(laptop); s.Dirty || !slices.Equal(s.HeldBack, []string{"cache [1]", "scratch.md"}) {
		t.Errorf("the status is %+v", s)
	}
	laptop.Memory("search", "new").OK().Says("new.md")
}

func TestAnEditCommittedBeforeAnIgnoreArrivesReplacesNoCopy(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"run.sh": "echo first\n"}))
	desktop.Write("run.sh", "echo desktop\n")
	desktop.Memory("sync").OK()
	laptop.Write("run.sh", "echo laptop\n")
	laptop.Memory("ignore", "run.sh").OK()
	laptop.Git("pull").Fails().Says("own copy", "git memory sync")
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	assertFileIs(laptop, "run.sh", "echo laptop\n")
	assertFileIs(desktop, "run.sh", "echo desktop\n")
	laptop.Memory("undo", "--yes").OK()
	assertFileIs(laptop, "run.sh", "echo laptop\n")
}

func TestTwoDevicesIgnoreAtOnce(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]map[string]string{"no rules": nil, "the owner's rules": {".gitignore": "\uFEFF*.tmp\r\n/build"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, remote := testkit.Pair(t, withFiles(rules))
			for _, d := range []*testkit.Device{laptop, desktop} {
				d.Memory("ignore", d.Name+".md").OK().Says("there is no " + d.Name + ".md")
				d.Memory("sync").OK()
			}
			laptop.Memory("sync").OK()
			newcomer := testkit.NewDevice(t, "server")
			newcomer.Memory("join", remote.URL).OK()
			if held := statusOf(newcomer).HeldBack; !slices.Equal(held, []string{"desktop.md", "laptop.md"}) {
				t.Errorf("a new device ignores %q", held)
			}
			if rules != nil {
				newcomer.Git("check-ignore", "a.tmp", "build").OK().Says("a.tmp", "build")
			}
		})
	}
}

func TestIgnoreCanBeTakenBack(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, withFiles(map[string]string{"drafts/a.md": "- a\n", "drafts/b.md": "- b\n", "drafts/c.md": "- c\n", "drafts/run.sh": "true\n"}))
	laptop.Memory("ignore", "drafts").OK()
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	laptop.Append("drafts/a.md", "- from the laptop\n")
	laptop.Remove("drafts/b.md")
	writeAll(laptop, map[string]string{"drafts/c.md": "- corrected\n", "drafts/run.sh": "echo laptop\n"})
	desktop.Append("drafts/a.md", "- from the desktop\n")
	desktop.Write("drafts/run.sh", "echo desktop\n")

	laptop.Memory("ignore", "--undo", "drafts/a.md").Exits(2).Says("git memory ignore --undo drafts")
	laptop.Memory("ignore", "--undo", "drafts").OK()
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK().Says("git memory ignore --undo drafts")
	remote.Git("show", "main:drafts/a.md", "main:drafts/b.md").OK().Says("from the laptop", "- b").Omits("from the desktop")

	desktop.Memory("ignore", "--undo", "drafts").OK().Says("drafts/run.sh does not merge", "backup:").Omits(".md does not merge")
	assertFileIs(desktop, "drafts/c.md", "- corrected\n")
	assertFileIs(desktop, "drafts/run.sh", "echo desktop\n")
	desktop.Memory("sync").OK()
	remote.Git("show", "main:drafts/a.md").OK().Says("from the laptop", "from the desktop")
}

func TestIgnoreRefusesWhatItCannotKeep(t *testing.T) {
	t.Parallel()
	laptop, _, _ := testkit.Pair(t, starterMemory())
	for _, path := range []string{".", "", "..", "../other.md", "/etc/hosts", ".memory", ".memory/policy.toml", ".gitignore", ".git/config", "a\nb"} {
		laptop.Memory("ignore", "MEMORY.md", path, "--json").Exits(2).ErrorCode("bad_path")
	}
	token := testkit.FakeToken(1)
	laptop.Memory("ignore", token+".md", "--json").Exits(3).ErrorCode("secret").Omits(token)
	if s := statusOf(laptop); s.Dirty || len(s.HeldBack) > 0 {
		t.Errorf("the status is %+v", s)
	}
}

func TestUninstallShowsGitTheLocalFilesAgain(t *testing.T) {
	t.Parallel()
	laptop, _, _ := testkit.Pair(t, starterMemory())
	laptop.Memory("ignore", "MEMORY.md").OK()
	laptop.Append("MEMORY.md", "- More.\n")
	laptop.Git("status", "--short").OK().Omits("MEMORY.md")
	laptop.Memory("uninstall").OK()
	laptop.Git("status", "--short").OK().Says("MEMORY.md")
}

func TestIgnoreInAConflictLosesNeitherSide(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	for _, d := range []*testkit.Device{laptop, desktop} {
		d.Append("SOUL.md", "I live on the "+d.Name+".\n")
		d.Write("MEMORY.md", "# Memory\n\n- The owner likes the "+d.Name+".\n- The standup is at nine.\n")
	}
	own := desktop.Files()
	laptop.Memory("sync").OK()
	desktop.Memory("sync").Exits(4)
	desktop.Memory("ignore", "SOUL.md", "MEMORY.md").OK()
	desktop.Memory("sync").OK().Says("SOUL.md was changed in the repo, but not here")
	desktop.Memory("ignore", "--undo", "SOUL.md", "MEMORY.md").OK().Says("SOUL.md does not merge", "MEMORY.md does not merge")
	assertFileIs(desktop, "SOUL.md", own["SOUL.md"])
	assertFileIs(desktop, "MEMORY.md", own["MEMORY.md"])
}

func TestJoinKeepsThisDevicesCopyOfAnIgnoredFile(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, withFiles(map[string]string{"todo.md": "- shared\n"}))
	laptop.Memory("ignore", "todo.md").OK()
	laptop.Memory("sync").OK()
	for _, how := range []string{"--replace", "--merge"} {
		newcomer := testkit.NewDevice(t, "server")
		newcomer.Write("todo.md", "- feed the zebra\n")
		newcomer.Memory("join", remote.URL, how, "--yes").OK()
		newcomer.Memory("sync").OK()
		assertFileIs(newcomer, "todo.md", "- feed the zebra\n")
	}
	remote.Git("log", "--patch", "main").OK().Omits("zebra")
}

func TestInitWarnsOfLocalFilesThatTheFirstPushWouldSend(t *testing.T) {
	t.Parallel()
	laptop, remote := testkit.NewDevice(t, "laptop"), testkit.NewRemote(t)
	writeAll(laptop, withFiles(map[string]string{"memory/.dreams/a.txt": "a transcript\n", "auth 2.json": "{}"}))
	laptop.Git("init", "--initial-branch=main").OK()
	laptop.Commit("Start")
	laptop.Memory("init", remote.URL).OK().Says("memory/.dreams/ should stay", "auth 2.json should stay", "git memory scrub")
	laptop.Memory("scrub", "--yes").OK()
	laptop.Memory("sync").OK()
	remote.Git("log", "--patch", "main").OK().Says("MEMORY.md").Omits("transcript", "auth 2")
	assertFileIs(laptop, "memory/.dreams/a.txt", "a transcript\n")
}

func TestIgnoredPathsOutliveAnEditor(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, starterMemory())
	paths := []string{"MEMORY.md", "ends in a space "}
	laptop.Memory("ignore", paths[0], paths[1]).OK()
	laptop.Write(".gitignore", "\uFEFF"+strings.ReplaceAll(laptop.Read(".gitignore"), "\n", "  \r\n"))
	laptop.Memory("sync").OK()
	newcomer := testkit.NewDevice(t, "server")
	newcomer.Memory("join", remote.URL).OK()
	if held := statusOf(newcomer).HeldBack; !slices.Equal(held, paths) {
		t.Errorf("a new device ignores %q", held)
	}
}
