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
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/worktree"
)

// A plan is what a rollback does to files.
type plan struct {
	Options
	m     *memory.Memory
	guard *guard.Guard

	head, target string
	// What goes back is an entry, or else the file or folder at place.
	entry  *notebook.Restoration
	place  string
	isFile bool

	// since is all that differs between the last commit and the target.
	since []git.Change
	// unsaved is the uncommitted part of a target that is a backup. Some of it wasIgnored.
	unsaved    map[string]git.Change
	wasIgnored map[string]bool

	// These have the same paths: the version in the last commit, in the folder, and to go back to.
	committed, present, wanted map[string]git.Entry
	// instead is what the commit gets for a file whose wanted version stays out of it.
	instead  map[string]git.Entry
	ignored  map[string]bool
	oldNames map[string]string // where the text of a file was in the target
	lost     []string          // the files that a renamed folder had, under today's names
	nested   []string          // git repos of their own
	kept     []Kept

	// edits lead from the folder to what is wanted, and changes from the last commit to the next.
	edits, changes []git.Change
}

func newPlan(m *memory.Memory, draft *worktree.Transaction, o Options, target string) (p *plan, err error) {
	p = &plan{
		Options: o, m: m, target: target, unsaved: map[string]git.Change{}, wasIgnored: map[string]bool{},
		committed: map[string]git.Entry{}, present: map[string]git.Entry{}, wanted: map[string]git.Entry{},
		instead: map[string]git.Entry{}, ignored: map[string]bool{}, oldNames: map[string]string{},
	}
	if p.guard, err = guard.New(m); err != nil {
		return nil, err
	}
	if p.head, err = m.Head(); err != nil {
		return nil, err
	}
	if err := inTurn(p.readUnsaved, func() error { return p.findWanted(draft) }, p.keepOutOfCommit); err != nil {
		return nil, err
	}
	p.edits, p.changes = p.from(p.present), between(p.committed, p.toCommit())
	return p, p.judge()
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// findWanted works out what the name means, and the versions to go back to.
func (p *plan) findWanted(draft *worktree.Transaction) error {
	book, err := notebook.Open(p.m)
	if err != nil {
		return err
	}
	defer book.Close() // before the commit, since the owner's hooks may search
	if p.place = "."; p.Name != "" {
		var e notes.Entry
		if p.place, e, err = book.Earlier(p.Name, p.target); err != nil {
			return err
		} else if p.place == "" {
			return inTurn(func() error { return p.gatherEntry(book, draft, e) }, p.findIgnored)
		}
	}
	return inTurn(p.readPlace, p.gather, p.followRenames, p.checkWithout, p.narrow, p.findIgnored, p.spare, func() error { return p.reviveEntries(book) })
}

func (p *plan) readPlace() (err error) {
	p.since, err = p.m.Diff(p.head, p.target)
	wasFolder, errFolder := p.m.Objects.HasFolder(p.target, p.place)
	was, errFile := p.m.Objects.Lookup(p.target, p.place)
	info, absent := os.Lstat(p.m.Path(p.place))
	p.isFile = was.Exists() || !wasFolder && (absent != nil || !info.IsDir())
	return cmp.Or(err, errFolder, errFile)
}

func (p *plan) covers(path string) bool {
	return memory.IsWithin(path, []string{p.place}) && !memory.IsWithin(path, p.Without)
}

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

// toCommit is the versions that the next commit has.
func (p *plan) toCommit() map[string]git.Entry {
	versions := maps.Clone(p.wanted)
	maps.Copy(versions, p.instead)
	return versions
}

// editsToCommit lead from the folder to the next commit, which git takes from there.
func (p *plan) editsToCommit() []git.Change {
	return slices.DeleteFunc(between(p.present, p.toCommit()), func(edit git.Change) bool {
		version, staysOut := p.instead[edit.Path]
		return staysOut && version == p.committed[edit.Path]
	})
}

// from lists the changes that lead from some versions to the wanted ones.
func (p *plan) from(versions map[string]git.Entry) []git.Change { return between(versions, p.wanted) }

func between(before, after map[string]git.Entry) (changes []git.Change) {
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if before[path] != after[path] {
			changes = append(changes, git.Change{Path: path, Old: before[path], New: after[path]})
		}
	}
	return changes
}
