package git_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/testkit"
)

// Both backends are held to this test: run it with and without -tags libgit2.
func TestTheStoreReadsWhatGitWrote(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) { readsWhatGitWrote(t, format) })
	}
}

func readsWhatGitWrote(t *testing.T, format string) {
	d := testkit.NewDevice(t, "laptop")
	d.Git("init", "--object-format="+format).OK()
	repo, err := git.Open(d.Dir)
	if err != nil {
		t.Fatal(err)
	}
	store := repo.Objects
	defer store.Close()
	if head, err := store.Resolve("HEAD"); head != "" || err != nil {
		t.Fatalf("before the first commit HEAD is %q, %v", head, err)
	}

	const notes = 100
	for n := range notes {
		d.Write(fmt.Sprintf("记忆/%d.md", n), strings.Repeat("x", n))
	}
	d.Commit("Start\n\nDevice: laptop")
	d.Git("gc", "--quiet").OK() // the store is open already, and has to find the new pack
	d.Git("replace", "HEAD:记忆/1.md", "HEAD:记忆/2.md").OK()
	commit, err := store.Read("HEAD", git.NoLimit)
	if err != nil || commit.ID != d.Head() || commit.Type != "commit" || string(commit.Message()) != "Start\n\nDevice: laptop\n" {
		t.Fatalf("HEAD is %+v, %v", commit, err)
	}
	var ids []string
	for n := range notes {
		entry, err := store.Lookup(commit.ID, fmt.Sprintf("记忆/%d.md", n))
		if err != nil || entry.Mode != git.ModeFile {
			t.Fatalf("note %d is %+v, %v", n, entry, err)
		}
		ids = append(ids, entry.ID)
	}
	for _, count := range []int{3, notes} {
		const limit = 50
		seen := 0
		err := store.ReadEach(ids[:count], limit, func(n int, blob git.Object) error {
			if seen++; blob.Size != int64(n) || (blob.Data == nil) != (n > limit) || n <= limit && string(blob.Data) != strings.Repeat("x", n) {
				t.Errorf("note %d is %+v", n, blob)
			}
			return nil
		})
		if err != nil || seen != count {
			t.Fatalf("read %d of %d: %v", seen, count, err)
		}
	}
	for _, path := range []string{"记忆", "记忆/1.md/below", "none.md"} {
		if entry, err := store.Lookup(commit.ID, path); entry.Exists() || err != nil {
			t.Errorf("%s is %+v, %v", path, entry, err)
		}
	}
	for _, name := range []string{strings.Repeat("1", len(commit.ID)), "refs/heads/none", "HEAD\nHEAD"} {
		if _, err := store.Read(name, 0); !errors.Is(err, git.ErrMissing) {
			t.Errorf("reading %q gives %v", name, err)
		}
	}
}
