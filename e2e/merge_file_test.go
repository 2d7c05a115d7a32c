package e2e

import (
	"os"
	"slices"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func deviceWithVersions(t *testing.T, base, ours, theirs string) *testkit.Device {
	t.Helper()
	d := testkit.NewDevice(t, "laptop")
	d.Write("base", base)
	d.Write("ours", ours)
	d.Write("theirs", theirs)
	return d
}

func TestMergeFileWritesOurs(t *testing.T) {
	t.Parallel()
	d := deviceWithVersions(t, "- a\r\n", "- a\r\n- x\r\n", "- a\r\n- y\r\n")
	if err := os.Chmod(d.Path("ours"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("ours", d.Path("link")); err != nil {
		t.Fatal(err)
	}
	d.Memory("merge-file", "base", "link", "theirs", "note.md", "--json").OK().Says(`"clean":true`, `"clashes":[]`)
	if got := d.Read("ours"); got != "- a\r\n- x\r\n- y\r\n" {
		t.Errorf("ours is %q", got)
	}
	if info, err := os.Stat(d.Path("ours")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("ours lost its mode: %v, %v", info, err)
	}
}

func TestMergeFileStopsAtAClash(t *testing.T) {
	t.Parallel()
	const ours = "# Plans\n- meet on Friday\n"
	d := deviceWithVersions(t, "# Plans\n- meet on Monday\n", ours, "# Plans\n- meet on Sunday\n- rest\n")
	d.Memory("merge-file", "base", "ours", "theirs", "plans.md").Exits(4).Says("plans.md:2:", "meet on Friday", "meet on Sunday")

	type clash struct {
		Line               int
		Base, Ours, Theirs string
	}
	result := d.Memory("merge-file", "--json", "base", "ours", "theirs", "plans.md").Exits(4).ErrorCode("conflict")
	want := []clash{{2, "- meet on Monday", "- meet on Friday", "- meet on Sunday"}}
	if got := testkit.Decode[struct{ Clashes []clash }](result).Clashes; !slices.Equal(got, want) {
		t.Errorf("the clashes are %+v", got)
	}
	if got := d.Read("ours"); got != ours {
		t.Errorf("ours changed to %q", got)
	}
}

func TestMergeFileShowsClashesSafely(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(4)
	d := deviceWithVersions(t, "- log in with nothing\n", "- log in with "+token+"\n", "- log in with \x1b[2J\n")
	d.Memory("merge-file", "base", "ours", "theirs", "note.md").Exits(4).Says("log in with").Omits(token, "\x1b")
	d.Memory("merge-file", "base", "ours", "theirs", "note.md", "--json").Exits(4).Says("log in with").Omits(token)
}

func TestMergeFileRefusesBadInput(t *testing.T) {
	t.Parallel()
	d := deviceWithVersions(t, "", "- x\n", "- y\n")
	d.Memory("merge-file", "base", "ours", "theirs").Exits(2).Says("BASE OURS THEIRS PATH")
	d.Memory("merge-file", "missing", "ours", "theirs", "note.md").Exits(2).Says("BASE", "missing")
	d.Memory("merge-file", "base", "ours", ".", "note.md", "--json").Exits(2).ErrorCode("unreadable_file")
	if got := d.Read("ours"); got != "- x\n" {
		t.Errorf("ours changed to %q", got)
	}
}

func TestSyncKeepsEntriesWholeInANoteWithAStrayNUL(t *testing.T) {
	t.Parallel()
	const people, ann, bob = "# People\n\nMet at the\x00 club.\n", "\n**Ann**\n\nAllergies:\n\n- nuts\n", "\n**Bob**\n\nAllergies:\n\n- eggs\n"
	laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"people.md": people}))
	laptop.Append("people.md", bob)
	laptop.Memory("sync").OK()
	desktop.Append("people.md", ann)
	desktop.Memory("sync").OK().Omits("rivals")
	laptop.Memory("sync").OK()
	if got := laptop.Read("people.md"); got != people+ann+bob {
		t.Errorf("people.md is %q", got)
	}
}
