// Package rollback brings an entry, a file, a folder or the whole memory back to an
// earlier version, by a new commit. It prints nothing.
package rollback

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/worktree"
)

// Options are what the command was given.
type Options struct {
	Name string // an id, a key or a path, as typed; "" for the whole memory
	To   string // a version, a backup or a date
	// Without are files and folders, from the top of the memory, to leave as they are.
	Without []string
	// Deleted keeps to the files that have been deleted or emptied since.
	Deleted bool
	DryRun  bool
}

// Result is what a rollback did or, in a dry run, would do.
type Result struct {
	notebook.Restored
	// Time is when the version was written.
	Time   time.Time           `json:"time,omitzero"`
	DryRun bool                `json:"dry_run"`
	Files  []syncer.FileChange `json:"files"`
	// Kept differ from that version too, and stay as they are.
	Kept     []Kept           `json:"kept"`
	Persona  []arrival.Change `json:"persona_changes"`
	Warnings []string         `json:"warnings"`
	// MassDeletion says that the next sync needs the owner's yes.
	MassDeletion bool `json:"mass_deletion"`
	// TakeBack is the command that undoes this one, if there is one.
	TakeBack string `json:"take_back,omitempty"`
	// Committed says that there is something to sync.
	Committed bool `json:"-"`
}

// Run does a rollback.
func Run(m *memory.Memory, o Options) (*Result, error) {
	r := &Result{DryRun: o.DryRun, Files: []syncer.FileChange{}, Kept: []Kept{}, Persona: []arrival.Change{}, Warnings: []string{}}
	entry, err := r.restoreFiles(m, o)
	if err == nil && r.Path == "" {
		var restored *notebook.Restored
		if restored, err = notebook.Restore(m, entry, o.Name, r.Rev, o.DryRun); err == nil {
			restored.Rev = r.Rev
			r.Restored, r.Committed = *restored, restored.Action != notebook.Noop && !o.DryRun
		}
	}
	return r, err
}

// restoreFiles leaves Path empty if the name is an entry's, which it returns.
func (r *Result) restoreFiles(m *memory.Memory, o Options) (entry notes.Entry, err error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return entry, err
	}
	defer unlock()
	if err := m.RequireFinished(); err != nil {
		return entry, err
	}
	to, err := findTarget(m, o, time.Now())
	if err != nil {
		return entry, err
	}
	r.Rev, r.Time, r.Warnings = to.commit, to.time, append(r.Warnings, to.warnings...)
	book, err := notebook.Open(m)
	if err != nil {
		return entry, err
	}
	defer book.Close()
	if r.Path = "."; o.Name != "" {
		if r.Path, entry, err = book.Earlier(o.Name, to.commit); err != nil || r.Path == "" {
			return entry, err
		}
	}
	p, err := newPlan(book, o, r.Path, to.commit)
	if err != nil {
		return entry, err
	}
	book.Close() // the owner's hooks may search
	if err := p.describe(r); err != nil || o.DryRun || len(p.edits)+len(p.changes) == 0 {
		return entry, err
	}
	return entry, p.apply(r)
}

// command spells out a rollback, for a hint.
func (o Options) command() string {
	words := []string{"git memory rollback"}
	if o.Name != "" {
		words = append(words, term.PathArgument(o.Name))
	}
	if o.Deleted {
		words = append(words, "--deleted")
	}
	words = append(words, "--to", term.ShellQuote(o.To))
	for _, path := range o.Without {
		words = append(words, "--without", term.PathArgument(path))
	}
	if o.DryRun {
		words = append(words, "--dry-run")
	}
	return strings.Join(words, " ")
}

// preview is a dry run of the same rollback to another commit.
func (o Options) preview(commit string) string {
	o.To, o.DryRun = commit[:12], true
	return o.command()
}

// history is the command that lists the versions to choose from.
func (o Options) history() string {
	if info, err := os.Stat(cmp.Or(o.Name, ".")); err == nil && info.IsDir() {
		return "git memory log " + term.PathArgument(cmp.Or(o.Name, "."))
	}
	return "git memory history " + term.PathArgument(o.Name)
}

// leaveOut is the way past files that cannot come back.
func (p *plan) leaveOut(paths []string) string {
	shown := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return printable(path) != path })
	if p.isFile || len(shown) < len(paths) {
		return p.history()
	}
	o := p.Options
	o.Without = slices.Concat(o.Without, paths)
	return o.command() + "  # leaves those files as they are now"
}
