package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// lfsDevice has Git LFS installed for its user.
func lfsDevice(t *testing.T, name string) *testkit.Device {
	testkit.Need(t, "git-lfs")
	d := testkit.NewDevice(t, name)
	d.Git("lfs", "install", "--skip-repo").OK()
	return d
}

func picture(name string) string { return "\x89PNG\x00" + strings.Repeat(name, 400) }

func TestLFSWorksBothWays(t *testing.T) {
	t.Parallel()
	for name, serve := range map[string]func(t *testing.T, devices ...*testkit.Device) string{
		"path": func(t *testing.T, _ ...*testkit.Device) string { return testkit.NewRemote(t).URL },
		"file": func(t *testing.T, _ ...*testkit.Device) string { return "file://" + testkit.NewRemote(t).URL },
		"gitea": func(t *testing.T, devices ...*testkit.Device) string {
			gitea := testkit.StartGitea(t)
			gitea.API(http.MethodPost, "/user/repos", `{"name":"memory","private":true}`)
			for _, d := range devices {
				gitea.Store(d, gitea.Token)
			}
			return gitea.URL("memory")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, server := lfsDevice(t, "laptop"), lfsDevice(t, "desktop"), lfsDevice(t, "server")
			url := serve(t, laptop, desktop, server)
			writeAll(laptop, starterMemory())
			laptop.Memory("init", url).OK()
			laptop.Memory("sync").OK()
			desktop.Memory("join", url).OK()

			laptop.Git("lfs", "track", "*.png").OK()
			laptop.Write("one.png", picture("one"))
			laptop.Memory("sync").OK()
			laptop.Git("show", "HEAD:one.png").OK().Says("git-lfs")
			desktop.Memory("sync").Exits(4).Says(".gitattributes")
			desktop.Memory("accept").OK()
			desktop.Memory("sync").OK()
			assertFileIs(desktop, "one.png", picture("one"))

			desktop.Write("two.png", picture("two"))
			desktop.Commit("Add a picture")
			desktop.Git("push", "--no-verify").OK()
			laptop.Git("pull").OK()
			laptop.Write("one.png", picture("redone"))
			laptop.Memory("sync").OK()
			desktop.Memory("sync").OK()
			server.Memory("join", url).OK()
			testkit.AssertSame(laptop, desktop)
			testkit.AssertSame(laptop, server)
			if statusOf(server).Dirty {
				t.Error("the pictures count as changed after a join")
			}
		})
	}
}

func TestNoPointerIsPublishedWithoutItsContent(t *testing.T) {
	t.Parallel()
	laptop, remote := lfsDevice(t, "laptop"), testkit.NewRemote(t)
	server := remote.ServeHTTP() // it has no LFS
	server.Admit(laptop)
	writeAll(laptop, starterMemory())
	laptop.Memory("init", server.URL).OK()
	laptop.Memory("sync").OK()
	before := remote.State()

	laptop.Git("lfs", "track", "*.png").OK()
	laptop.Write("one.png", picture("one"))
	laptop.Memory("sync", "--json").Exits(3).ErrorCode("lfs").Says("git lfs migrate export --include='*.png'").Omits(server.Password)
	laptop.Git("push", "--no-verify").Fails()
	if remote.State() != before {
		t.Fatal("the remote changed")
	}
	pointer := laptop.Git("show", "HEAD:one.png").OK().Stdout

	laptop.Git("lfs", "migrate", "export", "--include=*.png").OK()
	laptop.Memory("sync").OK()
	if remote.Git("show", "main:one.png").OK().Stdout != picture("one") {
		t.Error("the hint did not put the picture itself on the remote")
	}

	laptop.Remove(".git/lfs/objects")
	laptop.Write("copied.png", pointer)
	laptop.Write("a.md", "A note.\n")
	laptop.Memory("sync", "--json").Exits(3).ErrorCode("lfs")
	remoteFiles(remote).Says("a.md").Omits("copied.png")
}

func TestNoSecretLeavesThroughLFS(t *testing.T) {
	t.Parallel()
	laptop, remote, token := lfsDevice(t, "laptop"), testkit.NewRemote(t), testkit.FakeToken(1)
	writeAll(laptop, starterMemory())
	laptop.Memory("init", remote.URL).OK()
	laptop.Git("lfs", "track", "*.txt").OK()
	laptop.Memory("sync").OK()
	laptop.Write("dump.txt", "key "+token+"\n")
	laptop.Memory("sync").Exits(3).Says("dump.txt")
	laptop.Git("add", "dump.txt").OK()
	laptop.Git("commit", "-m", "Add a dump").Fails().Says("dump.txt")
	laptop.Git("-c", "core.hooksPath=none", "commit", "-m", "Add a dump").OK()
	laptop.Git("push").Fails().Says("git memory scrub").Omits(token)
	laptop.Memory("scrub", "--yes").OK()
	laptop.Write("a.md", "A note.\n")
	laptop.Memory("sync").OK()
	remote.Run("grep", "-r", token, ".").Exits(1)
}

func TestLFSContentTooLargeToScanStaysHere(t *testing.T) {
	t.Parallel()
	laptop, remote := lfsDevice(t, "laptop"), testkit.NewRemote(t)
	writeAll(laptop, withFiles(map[string]string{".memory/policy.toml": "[limits]\nfile_bytes = 1000\n"}))
	laptop.Memory("init", remote.URL).OK()
	laptop.Git("lfs", "track", "*.png").OK()
	laptop.Memory("sync").OK()
	laptop.Write("one.png", picture("one"))
	laptop.Git("add", "one.png").OK()
	laptop.Git("-c", "core.hooksPath=none", "commit", "-m", "Add a picture").OK()
	laptop.Memory("sync", "--json").Exits(3).ErrorCode("too_large")
	laptop.Memory("scrub", "--yes").OK()
	laptop.Memory("ignore", "one.png").OK()
	laptop.Memory("sync").OK()
	remote.Run("grep", "-r", "oneone", ".").Exits(1)
}

func TestADeviceWithoutLFSIsToldOfBarePointers(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := lfsDevice(t, "laptop"), testkit.NewDevice(t, "desktop"), testkit.NewRemote(t)
	writeAll(laptop, withFiles(map[string]string{"one.png": picture("one")}))
	laptop.Memory("init", remote.URL).OK()
	laptop.Git("lfs", "track", "*.png").OK()
	laptop.Memory("sync").OK()
	desktop.Memory("join", remote.URL).OK().Says("one.png is only a Git LFS pointer")
	desktop.Git("mv", "one.png", "first.png").OK()
	desktop.Memory("sync").OK()
	desktop.Git("lfs", "install", "--skip-repo").OK()
	desktop.Memory("doctor", "--fix").OK()
	desktop.Git("lfs", "pull").OK()
	assertFileIs(desktop, "first.png", picture("one"))
}
