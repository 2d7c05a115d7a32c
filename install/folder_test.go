package install_test

import (
	"testing"

	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/testkit"
)

func TestAnEnclosingRepoIsLeftAlone(t *testing.T) {
	d := testkit.NewDevice(t, "laptop")
	d.Git("init").OK()
	d.Write("notes/MEMORY.md", "- Likes tea.\n")
	before := d.Read(".git/config")
	if _, err := install.RepairFolder(d.Path("notes"), install.Everything); !fault.Is(err, "bad_folder") {
		t.Errorf("got %v", err)
	}
	if after := d.Read(".git/config"); after != before {
		t.Errorf("the enclosing repo's configuration is now\n%s", after)
	}
}
