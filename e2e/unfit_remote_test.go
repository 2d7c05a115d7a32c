package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestAFolderCannotBeItsOwnRemote(t *testing.T) {
	t.Parallel()
	laptop, _, remote := copyOfPair(t)
	laptop.Git("init", "--bare", "backup.git").OK()
	for _, url := range []string{".", ".git", "backup.git", "file://" + laptop.Dir} {
		stopsWith(laptop, 2, "bad_url", "init", url)
	}
	laptop.Memory("status").OK().Says(remote.URL)
}

func TestARemoteWithAnotherHashSaysSo(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.NewDevice(t, "laptop"), testkit.NewDevice(t, "desktop"), testkit.NewRemote(t, "--object-format=sha256")
	for d, format := range map[*testkit.Device]string{laptop: "sha1", desktop: "sha256"} {
		d.Git("init", "--initial-branch=main", "--object-format="+format).OK()
		d.Write("MEMORY.md", "- tea\n")
		d.Memory("init", remote.URL).OK()
	}
	laptop.Memory("sync").Exits(5).Says("hash algorithms")
	desktop.Memory("sync").OK()
	laptop.Memory("sync").Exits(5).Says("hash algorithms")
}
