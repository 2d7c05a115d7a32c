package rollback

import (
	"cmp"
	"errors"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/worktree"
)

// describe fills in what the plan will do.
func (p *plan) describe(r *Result) (err error) {
	shown := p.edits
	if len(shown) == 0 { // the folder has gone back by hand
		shown = p.changes
	}
	shown = slices.DeleteFunc(slices.Clone(shown), func(edit git.Change) bool { return memory.IsOurs(edit.Path) && edit.Path != p.place })
	r.Files, r.Kept = syncer.FileChanges(shown), append(r.Kept, p.kept...)
	for i := range r.Files {
		r.Files[i].Path = printable(r.Files[i].Path)
	}
	switch {
	case len(shown) == 0:
		r.Action = notebook.Noop
		return nil
	case p.isFile && !p.present[p.place].Exists():
		r.Action = notebook.Add
	default:
		r.Action = notebook.Update
	}
	if p.isLocalFile() {
		r.Warnings = append(r.Warnings, p.place+" is ignored, so only this device's copy goes back")
	}
	if r.Persona, err = arrival.DescribePersona(p.m, "", shown); err != nil {
		return err
	}
	r.MassDeletion, err = p.deletesMost()
	return err
}

// deletesMost asks what the next push will. The rollback itself loses nothing, so it goes on.
func (p *plan) deletesMost() (bool, error) {
	up, err := p.m.Upstream()
	if err != nil {
		return false, err
	}
	known, errKnown := p.m.Objects.Resolve(up.TrackingRef())
	tree, errTree := p.m.EditTree(p.head, git.Versions(p.changes, git.After))
	if err := cmp.Or(errKnown, errTree); err != nil {
		return false, err
	}
	sent, err := p.m.Diff(known, tree)
	if err == nil {
		err = p.guard.OwnMassDeletion(known, sent, "", "")
	}
	if fault.Is(err, "mass_deletion") {
		return true, nil
	}
	return false, err
}

func (p *plan) apply(r *Result) error {
	before := p.head[:min(len(p.head), 12)]
	if slices.ContainsFunc(p.edits, func(edit git.Change) bool { return edit.Old.Exists() && edit.Old != p.committed[edit.Path] }) {
		var evenIfIgnored []string
		if p.isFile && p.present[p.place].Exists() {
			evenIfIgnored = []string{p.place}
		}
		backup, err := p.m.Backup("rollback", evenIfIgnored...)
		if err != nil {
			return err
		}
		r.Backup, before = backup.Ref, backup.Name()
	}
	// A persona change from elsewhere has to be on record before the folder stops showing it.
	if _, err := p.m.UpdatePersona(persona.Update{Dirty: git.Paths(p.edits), Lazy: true}); err != nil {
		return err
	}
	if err := p.move(); err != nil {
		return err
	}
	r.Committed = len(p.changes) > 0
	if !p.Deleted && before != "" && p.placeExists() {
		r.TakeBack = Options{Name: p.Name, To: before, Without: p.Without}.command()
	}
	unreviewed, err := p.m.UpdatePersona(persona.Update{})
	for _, change := range unreviewed {
		if _, restored := p.wanted[change.Path]; restored {
			r.Warnings = append(r.Warnings, printable(change.Path)+" has text from another device that awaits the owner: git memory review")
		}
	}
	if steersGuards(p.place) {
		err = errors.Join(err, syncer.RefreshGuards(p.m))
	}
	return err
}

// placeExists reports whether there was anything at the place before the rollback.
func (p *plan) placeExists() bool {
	isFolder, _ := p.m.Objects.HasFolder(p.head, p.place)
	return isFolder || p.present[p.place].Exists()
}

// move changes the folder and commits, or else leaves both as they were.
func (p *plan) move() error {
	if p.isLocalFile() {
		return p.writeLocalFile()
	}
	return syncer.Move(p.m, p.edits, func() error {
		if err := p.m.Stage(p.wanted); err != nil {
			return err
		}
		return p.m.CommitPaths(git.Paths(p.changes), p.subject())
	})
}

func (p *plan) subject() string {
	switch version := p.target[:7]; {
	case p.Deleted:
		return "Bring back what was deleted since " + version
	case p.place == ".":
		return "Roll the memory back to " + version
	default:
		return "Roll " + p.place + " back to " + version
	}
}

// writeLocalFile goes round Move, which never touches such a file.
func (p *plan) writeLocalFile() error {
	before, errBefore := files.ReadVersion(p.m.Path(p.place))
	content, errContent := p.m.AsCheckedOut(p.place, p.wanted[p.place])
	if err := cmp.Or(errBefore, errContent); err != nil {
		return err
	}
	after := files.Version{Exists: true, Text: string(content), Executable: before.Executable, Link: p.wanted[p.place].Mode == git.ModeSymlink}
	return worktree.Write(p.m, []worktree.Edit{{Path: p.place, Before: before, After: after}}, func() error { return nil })
}
