package memory

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
)

// StoredFile is one version of a file, as a Record holds it.
type StoredFile struct {
	Path []byte `json:"path"` // a name need not be UTF-8
	Mode string `json:"mode"`
	ID   string `json:"id"`
}

// Stored lists versions in the order of their paths.
func Stored(versions map[string]git.Entry) []StoredFile {
	var files []StoredFile
	for _, path := range slices.Sorted(maps.Keys(versions)) {
		files = append(files, StoredFile{[]byte(path), versions[path].Mode, versions[path].ID})
	}
	return files
}

type localBases struct {
	Files []StoredFile `json:"files"`
}

var localBasesRecord = Record[localBases]{"local-bases.json", 1}

// LocalBases has, for each local copy that the repo has moved on from, the last
// version that the two shared. It is the base for merging them again.
func (m *Memory) LocalBases() (map[string]git.Entry, error) {
	record, err := localBasesRecord.Load(m)
	bases := map[string]git.Entry{}
	for _, file := range record.Files {
		bases[string(file.Path)] = git.Entry{Mode: file.Mode, ID: file.ID}
	}
	return bases, err
}

// SetLocalBases replaces them all.
func (m *Memory) SetLocalBases(bases map[string]git.Entry) error {
	return localBasesRecord.Save(m, localBases{Stored(bases)})
}

// NoteLocalBases takes the old side of changes that pass over a local copy as
// its base, unless it has an earlier one.
func (m *Memory) NoteLocalBases(changes []git.Change) error {
	if len(changes) == 0 {
		return nil
	}
	bases, err := m.LocalBases()
	if err != nil {
		return err
	}
	for _, change := range changes {
		if _, known := bases[change.Path]; !known {
			bases[change.Path] = change.Old
		}
	}
	return m.SetLocalBases(bases)
}
