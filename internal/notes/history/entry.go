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

// A Trail follows one entry through the files that have held it.
type Trail struct {
	m     *memory.Memory
	name  string
	paths []string
	found map[string][]notes.Entry // by path and blob
}

// Follow returns the trail of an id or a key. current are the files that hold it now.
func Follow(m *memory.Memory, name string, current []string) (*Trail, error) {
	head, errHead := m.Head()
	commits, errSearch := m.Mentioning(head, EntryTrailer+": "+memory.OneLine(name), KeyTrailer+": "+memory.OneLine(name))
	changes, errChanges := m.ChangesOf(commits)
	err := cmp.Or(errHead, errSearch, errChanges)
	paths := append(slices.DeleteFunc(git.Paths(changes), func(path string) bool { return !policy.IsNote(path) }), current...)
	slices.Sort(paths)
	return &Trail{m: m, name: name, paths: slices.Compact(paths), found: map[string][]notes.Entry{}}, err
}

// Versions returns the entry's versions, newest first. A move to another file is none.
func (t *Trail) Versions() ([]Version, error) {
	if len(t.paths) == 0 {
		return nil, nil
	}
	versions, err := changes(t.m, t.paths, func(rev string) (string, error) {
		e, found, err := t.At(rev)
		if !found {
			return "", err
		}
		return notes.Format(e.Meta, e.Text), err
	})
	for i := 0; i < len(versions) && err == nil; i++ {
		var e notes.Entry
		e, _, err = t.At(versions[i].Rev)
		versions[i].Text = e.Text
	}
	return versions, err
}

// At returns the entry as a commit has it.
func (t *Trail) At(rev string) (latest notes.Entry, found bool, err error) {
	for _, path := range t.paths {
		copies, err := t.copiesIn(rev, path)
		if err != nil {
			return notes.Entry{}, false, err
		}
		for _, e := range copies {
			if !found || e.Time.After(latest.Time) {
				latest, found = e, true
			}
		}
	}
	return latest, found, nil
}

func (t *Trail) copiesIn(rev, path string) ([]notes.Entry, error) {
	file, err := t.m.Objects.Lookup(rev, path)
	if copies, known := t.found[path+file.ID]; known || err != nil {
		return copies, err
	}
	content, err := t.m.Objects.Content(file)
	var copies []notes.Entry
	for _, e := range notes.Parse(path, content).Entries {
		if e.ID == t.name || e.Key == t.name {
			copies = append(copies, e)
		}
	}
	t.found[path+file.ID] = copies
	return copies, err
}
