package rollback

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// A plan is what a rollback does to files.
type plan struct {
	Options
	m     *memory.Memory
	guard *guard.Guard

	place        string // a file or a folder
	isFile       bool
	head, target string
	// since is all that differs between the last commit and the target.
	since []git.Change

	// These have the same paths: the version in the last commit, in the folder, and to go back to.
	committed, present, wanted map[string]git.Entry
	nested                     []string // git repos of their own
	kept                       []Kept

	// edits lead from the folder to what is wanted, and changes from the last commit.
	edits, changes []git.Change
}

func newPlan(book *notebook.Book, o Options, place, target string) (p *plan, err error) {
	m := book.Memory
	p = &plan{Options: o, m: m, place: place, target: target, committed: map[string]git.Entry{}, present: map[string]git.Entry{}, wanted: map[string]git.Entry{}}
	if p.guard, err = guard.New(m); err != nil {
		return nil, err
	}
	if p.head, err = m.Head(); err != nil {
		return nil, err
	}
	if p.since, err = m.Diff(p.head, target); err != nil {
		return nil, err
	}
	wasFolder, errFolder := m.Objects.HasFolder(target, place)
	was, errFile := m.Objects.Lookup(target, place)
	if err := cmp.Or(errFolder, errFile); err != nil {
		return nil, err
	}
	info, absent := os.Lstat(m.Path(place))
	p.isFile = was.Exists() || !wasFolder && (absent != nil || !info.IsDir())
	steps := []func() error{p.gather, p.followRenames, p.narrow, p.spare, func() error { return p.reviveEntries(book) }}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	p.edits, p.changes = p.from(p.present), p.from(p.committed)
	judged := p.edits
	if o.Deleted { // a file that is still in the last commit brings nothing back
		judged = p.changes
	}
	if p.isLocalFile() {
		p.changes = nil
	}
	return p, p.guard.Restore(judged, p.leaveOut)
}

func (p *plan) covers(path string) bool {
	return memory.IsWithin(path, []string{p.place}) && !memory.IsWithin(path, p.Without)
}

// isLocalFile reports whether the owner has named a file that each device has its own copy of.
func (p *plan) isLocalFile() bool { return p.isFile && p.guard.Local.Has(p.place) }

// gather takes in each file that differs from the target, in the last commit or in the folder.
// To tell a deletion from a move takes the files elsewhere too.
func (p *plan) gather() error {
	concerns := func(path string) bool { return p.Deleted || p.covers(path) }
	for _, change := range p.since {
		if concerns(change.Path) {
			p.committed[change.Path], p.present[change.Path], p.wanted[change.Path] = change.Old, change.Old, change.New
		}
	}
	dirty, err := p.m.DirtyPaths()
	if err != nil {
		return err
	}
	dirty = slices.DeleteFunc(dirty, func(path string) bool {
		folder, isRepo := strings.CutSuffix(path, "/")
		if isRepo {
			p.nested = append(p.nested, folder)
		}
		return isRepo || !concerns(path) || p.guard.IsPrivate(path) || p.guard.Local.Has(path)
	})
	if p.isFile {
		if err := p.checkNamedFile(); err != nil {
			return err
		}
		dirty = append(dirty, p.place) // git does not say how an ignored one differs
	}
	stored, err := p.m.StoreFiles(dirty...)
	for path, version := range stored {
		err = cmp.Or(err, p.add(path))
		if version.IsFile() {
			version.Mode = p.m.ModeOnDisk(path, git.Entry{Mode: p.committed[path].Mode})
		}
		p.present[path] = version
	}
	return err
}

// add takes in a file as one that the folder has not changed.
func (p *plan) add(path string) error {
	if _, known := p.wanted[path]; known {
		return nil
	}
	committed, errCommitted := p.m.Objects.Lookup(p.head, path)
	wanted, errWanted := p.m.Objects.Lookup(p.target, path)
	p.committed[path], p.present[path], p.wanted[path] = committed, committed, wanted
	return cmp.Or(errCommitted, errWanted)
}

// narrow applies --deleted.
func (p *plan) narrow() error {
	if !p.Deleted {
		return nil
	}
	wiped := git.Versions(guard.Wiped(git.Reversed(p.from(p.present))), git.Before)
	maps.DeleteFunc(p.wanted, func(path string, _ git.Entry) bool { return !wiped[path].Exists() || !p.covers(path) })
	return nil
}

// from lists the changes that lead from some versions to the wanted ones.
func (p *plan) from(versions map[string]git.Entry) (changes []git.Change) {
	for _, path := range slices.Sorted(maps.Keys(p.wanted)) {
		if versions[path] != p.wanted[path] {
			changes = append(changes, git.Change{Path: path, Old: versions[path], New: p.wanted[path]})
		}
	}
	return changes
}
