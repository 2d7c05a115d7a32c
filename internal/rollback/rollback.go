// Package rollback brings an entry, a file, a folder or the whole memory back to an
// earlier version, by a new commit. It prints nothing.
package rollback

import (
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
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
	draft, err := worktree.Begin(m)
	if err != nil {
		return nil, err
	}
	defer draft.Close()
	if err := m.RequireFinished(); err != nil {
		return nil, err
	}
	to, err := findTarget(m, o, time.Now())
	if err != nil {
		return nil, err
	}
	p, err := newPlan(m, draft, o, to.commit)
	if err != nil {
		return nil, err
	}
	r := &Result{Time: to.time, DryRun: o.DryRun, Kept: []Kept{}, Persona: []arrival.Change{}, Warnings: append([]string{}, to.warnings...)}
	if err := p.describe(r); err != nil || o.DryRun || len(p.edits)+len(p.changes) == 0 {
		return r, err
	}
	return r, p.apply(r)
}
