package e2e

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/importer/agentmux/agentmuxtest"
	"github.com/git-memory/git-memory/internal/testkit"
)

type muxRow = agentmuxtest.Row

const (
	muxHome   = "../.agentmux/"
	muxShared = muxHome + "shared/store.db"
)

type muxReport struct {
	Imported         int
	Duplicates       int
	AwaitingAdoption int                                               `json:"awaiting_adoption"`
	InvalidNames     int                                               `json:"invalid_names"`
	AlreadyImported  bool                                              `json:"already_imported"`
	HeldBack         []struct{ File, Row, Reason, Fingerprint string } `json:"held_back"`
	Stores           []struct{ Path, Problem string }
	Candidates       []struct{ ID, Row, Preview string }
}

// muxDevice is a memory with one commit, and a temporary folder of its own.
func muxDevice(t *testing.T) *testkit.Device {
	t.Helper()
	d := testkit.NewDevice(t, "laptop").With("TMPDIR=" + t.TempDir())
	d.Write("MEMORY.md", "current\n")
	d.Memory("init").OK()
	d.Commit("Start", "--allow-empty")
	return d
}

func muxStore(d *testkit.Device, path string, rows ...muxRow) {
	d.T.Helper()
	agentmuxtest.Write(d.T, d.Path(path), slices.Values(rows))
}

func muxImportArgs(flags ...string) []string {
	return append([]string{"import", "agentmux", "--agent", agentmuxtest.Agent}, flags...)
}

func muxImport(d *testkit.Device, flags ...string) muxReport {
	d.T.Helper()
	return testkit.Decode[muxReport](d.Memory(muxImportArgs(append(flags, "--json")...)...).OK())
}

// muxWantHistory checks a file's imported versions, newest first, as "time source detail".
func muxWantHistory(d *testkit.Device, file string, want ...string) {
	d.T.Helper()
	const format = "--format=%ad %(trailers:key=Source,valueonly,separator=+) %(trailers:key=Detail,valueonly,separator=+)"
	got := d.Git("log", "--full-history", "--no-merges", "--grep=^Detail: imported", "--date=format:%F+%S", format, "--", file).OK().Line()
	if got != strings.Join(want, "\n") {
		d.T.Errorf("history of %s:\n%s\nwant:\n%s", file, got, strings.Join(want, "\n"))
	}
}

// muxWatch returns a check that the memory's objects, refs and files are as they are now.
func muxWatch(d *testkit.Device) (assertUntouched func()) {
	state := func() []string {
		state := []string{d.Git("for-each-ref").OK().Stdout, d.Git("reflog").OK().Stdout}
		err := fs.WalkDir(os.DirFS(d.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if path == ".git/memory" {
				return fs.SkipDir // the lock
			}
			if err == nil && !entry.IsDir() {
				state = append(state, path)
			}
			return err
		})
		if err != nil {
			d.T.Fatal(err)
		}
		return state
	}
	before, files := state(), d.Files()
	return func() {
		d.T.Helper()
		if after := state(); !slices.Equal(before, after) || !maps.Equal(files, d.Files()) {
			d.T.Fatalf("the memory changed\nbefore: %q\nafter: %q", before, after)
		}
	}
}
