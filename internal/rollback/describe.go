package rollback

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/term"
)

// describe fills in what the plan will do.
func (p *plan) describe(r *Result) error {
	shown := p.edits
	if len(shown) == 0 { // the folder has gone back by hand
		shown = p.changes
	}
	shown = slices.DeleteFunc(slices.Clone(shown), func(edit git.Change) bool { return memory.IsOurs(edit.Path) && edit.Path != p.place })
	r.Files, r.Kept = syncer.FileChanges(shown), append(r.Kept, p.kept...)
	for i := range r.Files {
		r.Files[i].Path = secrets.Printable(r.Files[i].Path)
	}
	switch r.Path, r.Rev = p.place, p.target; {
	case p.entry != nil:
		r.Restored = p.entry.Restored
	case len(shown) == 0:
		r.Action = notebook.Noop
	case p.isFile && !p.present[p.place].Exists():
		r.Action = notebook.Add
	default:
		r.Action = notebook.Update
	}
	up, err := p.m.Upstream()
	if err != nil {
		return err
	}
	remote, errRemote := p.m.Objects.Resolve(up.TrackingRef())
	_, behind, err := p.m.Divergence(p.head, remote)
	if behind > 0 {
		r.Warnings = append(r.Warnings, "this device lacks "+term.Count(behind, "commit")+" of the remote's, which no rollback here reaches; sync first, then roll back: git memory sync")
	}
	if err := cmp.Or(errRemote, err); err != nil || len(shown) == 0 {
		return err
	}
	r.Warnings = append(r.Warnings, p.uncommittedWarnings()...)
	if r.Persona, err = arrival.DescribePersona(p.m, "", shown); err != nil {
		return err
	}
	for i := range r.Persona {
		r.Persona[i].Path = secrets.Printable(r.Persona[i].Path)
	}
	r.MassDeletion, err = p.deletesMost(remote)
	return err
}

// deletesMost reports whether the next push will stop as a mass deletion of the notes in the remote's commit.
func (p *plan) deletesMost(remote string) (bool, error) {
	tree, err := p.m.EditTree(p.head, git.Versions(p.changes, git.After))
	if err != nil {
		return false, err
	}
	sent, err := p.m.Diff(remote, tree)
	if err == nil {
		err = p.guard.OwnMassDeletion(remote, sent, "", "")
	}
	if fault.Is(err, "mass_deletion") {
		return true, nil
	}
	return false, err
}
