// Package notebook keeps a memory's entries small and true: it adds, updates,
// forgets and restores them, and holds the index to its ceiling.
package notebook

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/provenance"
	"github.com/git-memory/git-memory/internal/notes/search"
	"github.com/git-memory/git-memory/policy"
)

// A Book is the entries of one memory.
type Book struct {
	Memory  *memory.Memory
	Sources *provenance.Checker

	rules  *policy.Policy
	keeper *harness.Harness // or nil
	layout harness.Layout
	corpus search.Corpus
	index  *bookIndex // opened on first use

	redactors map[string]*secrets.Redactor // by the note that each has read
}

// Open reads the policy and nothing else.
func Open(m *memory.Memory) (*Book, error) {
	rules, err := m.Policy()
	if err != nil {
		return nil, err
	}
	cache, _ := m.CachePath("") // a read-only memory can still be read
	b := &Book{Memory: m, Sources: &provenance.Checker{Root: m.Root, Rules: rules}, rules: rules, keeper: m.Keeper(), redactors: map[string]*secrets.Redactor{}}
	b.layout = b.keeper.Layout(m.Root)
	excluded, _ := os.ReadFile(filepath.Join(m.CommonDir, "info", "exclude")) // it is optional
	b.corpus = search.Corpus{
		Root: m.Root, Cache: cache, MaxBytes: rules.Limits.FileBytes,
		Hidden: b.hidden, Rules: strings.Join(rules.IgnoreRules(), "\n") + string(excluded),
	}
	if b.keeper.IsProfile() {
		b.corpus.Within = b.keeper.Places()
	}
	session, err := filepath.Rel(m.Root, filepath.Join(m.Dir, "memory-session.md")) // outside the cache, since it cannot be rebuilt
	b.corpus.Session = filepath.ToSlash(session)
	return b, err
}

// Search returns the best passages for any text.
func (b *Book) Search(query string, limit int) ([]search.Result, error) {
	ix, err := b.open()
	if err != nil {
		return nil, err
	}
	results, err := ix.Search(query, limit)
	for i := range results {
		results[i].Key, results[i].Text = b.Redact(results[i].Key), b.RedactIn(results[i].Path, results[i].Text)
	}
	return results, err
}

// hidden returns those of paths that are private, or that git ignores. What the
// owner only keeps from syncing is still this device's memory.
func (b *Book) hidden(paths []string) (map[string]bool, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	ignored, err := b.Memory.MatchIgnored(paths)
	if err != nil {
		return nil, err
	}
	local, err := b.Memory.Local()
	if err != nil {
		return nil, err
	}
	hidden := map[string]bool{}
	for _, path := range ignored {
		if !local.IsIgnored(path) || b.rules.IsLocal(path) {
			hidden[path] = true
		}
	}
	if len(ignored) > 0 {
		tracked, err := b.Memory.Files(git.Tracked)
		if err != nil {
			return nil, err
		}
		for _, path := range tracked {
			delete(hidden, path)
		}
	}
	for _, path := range paths {
		if local.IsPrivate(path) {
			hidden[path] = true
		}
	}
	return hidden, nil
}
