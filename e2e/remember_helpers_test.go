package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// A noteRef is whatever a command reports of one entry.
type noteRef struct {
	Action, ID, Path, Text, Kind, Scope, Key, Device, Source, Backup, Warning string
	Decision, Reason, Problem                                                 string
	Line, Moved                                                               int
	Outdated                                                                  bool
	Newer, Replaced                                                           *noteRef
	Similar                                                                   []noteRef
}

type noteLists struct{ Results, Entries, Claims, Ignored, Problems, Merged, Decisions []noteRef }

type noteVersion struct {
	Rev, Time, Author, Device, Source, Detail, Subject, Text string
	Deleted                                                  bool
}

// A notekeeper is a device with a memory.
type notekeeper struct{ *testkit.Device }

// indexOf returns a policy that lets a test reach the ceiling in a few writes.
func indexOf(lines int) string {
	return fmt.Sprintf("version = 1\n[[ceiling]]\npath = \"MEMORY.md\"\nlines = %d\n", lines)
}

func newNotekeeper(t *testing.T, files map[string]string) notekeeper {
	t.Helper()
	k := notekeeper{testkit.NewDevice(t, "laptop")}
	for path, content := range files {
		k.Write(path, content)
	}
	k.Memory("init", "--bot", "Ada").OK()
	k.Commit("Start", "--allow-empty")
	return k
}

func (k notekeeper) json(args ...string) testkit.Result {
	k.T.Helper()
	return k.Run("git-memory", append([]string{"--json"}, args...)...)
}

func (k notekeeper) one(args ...string) noteRef {
	k.T.Helper()
	return testkit.Decode[noteRef](k.json(args...).OK())
}

func (k notekeeper) lists(args ...string) noteLists {
	k.T.Helper()
	return testkit.Decode[noteLists](k.json(args...).OK())
}

// remember checks which action the write took.
func (k notekeeper) remember(action string, args ...string) noteRef {
	k.T.Helper()
	outcome := k.one(append([]string{"remember"}, args...)...)
	if outcome.Action != action {
		k.T.Fatalf("remember %q: want %s, got %+v", args, action, outcome)
	}
	return outcome
}

func (k notekeeper) versions(name string) []noteVersion {
	k.T.Helper()
	return testkit.Decode[struct{ Versions []noteVersion }](k.json("history", name).OK()).Versions
}

// finds checks that a search gives these texts and no others, in any order.
func (k notekeeper) finds(query string, want ...string) {
	k.T.Helper()
	k.hasTexts(k.lists("search", "--", query).Results, want...)
}

func (k notekeeper) hasTexts(refs []noteRef, want ...string) {
	k.T.Helper()
	var got []string
	for _, ref := range refs {
		got = append(got, ref.Text)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		k.T.Fatalf("got %q, want %q", got, want)
	}
}

// facts returns the entries, without the index's pointers.
func (k notekeeper) facts() []noteRef {
	k.T.Helper()
	return slices.DeleteFunc(k.lists("list").Entries, func(e noteRef) bool { return strings.HasPrefix(e.Text, "[") || strings.HasPrefix(e.Text, "#") })
}

func (k notekeeper) is(what, got, want string) {
	k.T.Helper()
	if got != want {
		k.T.Fatalf("%s: got %q, want %q", what, got, want)
	}
}

func (k notekeeper) isClean() {
	k.T.Helper()
	k.is("status", k.Git("status", "--porcelain").OK().Stdout, "")
}

func (k notekeeper) indexFits(lines int) {
	k.T.Helper()
	if index := k.Read("MEMORY.md"); strings.Count(index, "\n") > lines || len(index) > 25_000 {
		k.T.Fatalf("the index is over its ceiling:\n%s", index)
	}
}

// distinctFact returns a text that no other n's text restates or corrects.
func distinctFact(owner string, n int) string {
	return owner + " keeps box-" + string(rune('a'+n/26%26)) + string(rune('a'+n%26)) + " in the cellar"
}
