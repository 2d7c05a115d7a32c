package rollback

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/worktree"
)

// gatherEntry takes in the files that give one entry its earlier version.
func (p *plan) gatherEntry(book *notebook.Book, draft *worktree.Transaction, e notes.Entry) (err error) {
	if p.Deleted || len(p.Without) > 0 {
		return fault.Usage("usage", p.Name+" is an entry, and --deleted and --without choose among files").Reassure("nothing was changed").
			Hint(Options{Name: p.Name, To: p.To, DryRun: p.DryRun}.command())
	}
	if p.entry, err = book.DraftRestore(draft, e, p.Name, p.target); err != nil {
		return err
	}
	for _, edit := range p.entry.Edits {
		committed, errCommitted := p.m.Objects.Lookup(p.head, edit.Path)
		mode := cmp.Or(p.m.ModeOnDisk(edit.Path, git.Entry{Mode: committed.Mode}), git.ModeFile)
		present, errPresent := p.store(edit.Path, mode, edit.Before)
		wanted, errWanted := p.store(edit.Path, mode, edit.After)
		if err := cmp.Or(errCommitted, errPresent, errWanted); err != nil {
			return err
		}
		p.committed[edit.Path], p.present[edit.Path], p.wanted[edit.Path] = committed, present, wanted
	}
	p.oldNames[p.entry.Path] = e.Path
	return p.narrowUnsaved(e)
}

func (p *plan) store(path, mode string, version files.Version) (git.Entry, error) {
	if !version.Exists {
		return git.Entry{}, nil
	}
	id, err := p.m.StoreAs(path, []byte(version.Text))
	return git.Entry{Mode: mode, ID: id}, err
}

// narrowUnsaved passes over a backup's uncommitted text, unless the entry was part of it.
func (p *plan) narrowUnsaved(e notes.Entry) error {
	change, isUnsaved := p.unsaved[e.Path]
	content, err := p.m.Objects.Content(change.Old)
	p.unsaved = map[string]git.Change{}
	if isUnsaved && !slices.ContainsFunc(notes.Parse(e.Path, content).Entries, func(other notes.Entry) bool { return other.Text == e.Text }) {
		p.unsaved[e.Path] = change
	}
	return err
}

// entrySource is the note that the entry comes from, if the guard has to see it there: in
// its new place, the label that gives a password away may be missing.
func (p *plan) entrySource() ([]git.Change, error) {
	if p.entry == nil || !p.entry.HeldSecret || len(p.edits) == 0 || p.returnsUnsaved(p.entry.Path) {
		return nil, nil
	}
	path := p.oldNames[p.entry.Path]
	version, err := p.m.Objects.Lookup(p.target, path)
	return []git.Change{{Path: path, New: version}}, err
}
