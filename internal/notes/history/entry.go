package history

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/policy"
)

// Trailers by which a commit names the entries that it wrote or removed.
const (
	EntryTrailer = "Entry"
	KeyTrailer   = "Entry-Name"
)

// A Trail follows one entry through the files that have held it, and the ids that it has had.
type Trail struct {
	m     *memory.Memory
	names []string // the latest first
	paths []string
	found map[string][]notes.Entry // by path and blob
}

// Follow returns the trail of an id or a key. current are the files that hold it now.
func Follow(m *memory.Memory, name string, current []string) (*Trail, error) {
	head, errHead := m.Head()
	commits, errSearch := m.Mentioning(head, EntryTrailer+": "+memory.OneLine(name), KeyTrailer+": "+memory.OneLine(name))
	changes, errChanges := m.ChangesOf(commits)
	if err := cmp.Or(errHead, errSearch, errChanges); err != nil {
		return nil, err
	}
	paths := append(slices.DeleteFunc(git.Paths(changes), func(path string) bool { return !policy.IsNote(path) }), current...)
	slices.Sort(paths)
	t := &Trail{m: m, names: []string{name}, paths: slices.Compact(paths), found: map[string][]notes.Entry{}}
	if err := t.traceUncommitted(head, current); err != nil {
		return nil, err
	}
	return t, t.trace()
}

// Versions returns the entry's versions, newest first. A move to another file is none.
func (t *Trail) Versions() ([]Version, error) {
	if len(t.paths) == 0 {
		return nil, nil
	}
	return changes(t.m, t.paths, func(rev string) (string, error) {
		e, found, err := t.At(rev)
		if found && e.Marked {
			return notes.Format(e.Meta, e.Text), err
		}
		return e.Text, err
	})
}

// At returns the entry as a commit has it, under the latest name that it has there.
func (t *Trail) At(rev string) (latest notes.Entry, found bool, err error) {
	best := len(t.names)
	for _, path := range t.paths {
		copies, err := t.copiesIn(rev, path)
		if err != nil {
			return notes.Entry{}, false, err
		}
		for _, e := range copies {
			if rank := t.rank(e); rank < best || rank == best && e.Time.After(latest.Time) {
				latest, best, found = e, rank, true
			}
		}
	}
	return latest, found, nil
}

// rank is the index of the entry's name, or -1.
func (t *Trail) rank(e notes.Entry) int {
	if e.Key == t.names[0] {
		return 0
	}
	return slices.Index(t.names, e.ID)
}

func (t *Trail) copiesIn(rev, path string) ([]notes.Entry, error) {
	file, err := t.m.Objects.Lookup(rev, path)
	if copies, known := t.found[path+file.ID]; known || err != nil {
		return copies, err
	}
	content, err := contentOf(t.m.Objects, file)
	var copies []notes.Entry
	for _, e := range notes.Parse(path, content).Entries {
		if t.rank(e) >= 0 {
			copies = append(copies, e)
		}
	}
	t.found[path+file.ID] = copies
	return copies, err
}
