package search

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes"
)

func TestAlikeFindsAnOldEntryMadeOfCommonWords(t *testing.T) {
	const old = "The backup port is 80"
	var crowd strings.Builder
	for n := range 1500 {
		fmt.Fprintf(&crowd, "- The %s of host%d is 443 or near it\n", []string{"backup", "port"}[n%2], n)
	}
	root := t.TempDir()
	for name, content := range map[string]string{"a.md": "- " + old + "\n", "b.md": crowd.String()} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ix, err := Open(Corpus{Root: root, Cache: t.TempDir(), Session: "none.md", Hidden: func([]string) (map[string]bool, error) { return nil, nil }})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	for _, text := range []string{old, "The backup port is 443", old + " behind a proxy"} {
		alike, err := ix.Alike(text)
		if err != nil || !slices.ContainsFunc(alike, func(e notes.Entry) bool { return e.Text == old }) {
			t.Errorf("%q: not among %d entries: %v", text, len(alike), err)
		}
	}
}

func TestAnIndexOfAnEarlierVersionIsReplaced(t *testing.T) {
	corpus := Corpus{Root: t.TempDir(), Cache: t.TempDir(), Session: "none.md", Hidden: func([]string) (map[string]bool, error) { return nil, nil }}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(filepath.Join(corpus.Root, "a.md"), []byte("- garage\u200bkeypad\n"), 0o600))

	// A sealed index of version 1, which has seen the note but lacks its terms.
	ix, err := Open(corpus)
	must(err)
	_, err = ix.db.Exec("INSERT INTO postings (postings) VALUES ('delete-all')")
	must(err)
	must(ix.Close())
	earlier := filepath.Join(corpus.Cache, "search-1.sqlite")
	must(os.Rename(ix.file, earlier))
	must(os.Rename(ix.file+".seal", earlier+".seal"))

	ix, err = Open(corpus)
	must(err)
	defer ix.Close()
	if found, err := ix.Alike("keypad"); err != nil || len(found) != 1 {
		t.Errorf("found %d entries, want 1: %v", len(found), err)
	}
	for _, name := range []string{earlier, earlier + ".seal"} {
		if _, err := os.Stat(name); !os.IsNotExist(err) {
			t.Errorf("%s is left behind: %v", filepath.Base(name), err)
		}
	}
}
