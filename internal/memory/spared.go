package memory

import (
	"encoding/json"
	"maps"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/atomicfile"
	"github.com/git-memory/git-memory/internal/git"
)

const (
	sparedFile    = "spared.json"
	sparedVersion = 1
)

// sparedRecord has, for each local copy that the repo has moved on from, the
// version at which they parted. It is the base for merging the two again.
type sparedRecord struct {
	Version int          `json:"version"`
	Files   []sparedCopy `json:"files"`
}

type sparedCopy struct {
	Path []byte `json:"path"` // a name need not be UTF-8
	Mode string `json:"mode"`
	ID   string `json:"id"`
}

// Spared maps each local copy that a pull has passed over to the version at which that began.
func (m *Memory) Spared() (map[string]git.Entry, error) {
	file, err := m.CachePath(sparedFile)
	bases := map[string]git.Entry{}
	var record sparedRecord
	if content, _ := os.ReadFile(file); json.Unmarshal(content, &record) == nil && record.Version == sparedVersion {
		for _, spared := range record.Files {
			bases[string(spared.Path)] = git.Entry{Mode: spared.Mode, ID: spared.ID}
		}
	}
	return bases, err
}

// SetSpared replaces what Spared returns.
func (m *Memory) SetSpared(bases map[string]git.Entry) error {
	record := sparedRecord{Version: sparedVersion}
	for _, path := range slices.Sorted(maps.Keys(bases)) {
		record.Files = append(record.Files, sparedCopy{[]byte(path), bases[path].Mode, bases[path].ID})
	}
	content, err := json.Marshal(record)
	if err != nil {
		return err
	}
	file, err := m.CachePath(sparedFile)
	if err != nil {
		return err
	}
	return atomicfile.Write(file, content, 0o600)
}

// spare is SparingLocal for the changes that a move is about to make.
func (m *Memory) spare(changes []git.Change) ([]git.Change, error) {
	rest, spared, err := m.splitLocal(changes)
	if err != nil || len(spared) == 0 {
		return rest, err
	}
	bases, err := m.Spared()
	if err != nil {
		return nil, err
	}
	for _, change := range spared {
		if _, parted := bases[change.Path]; !parted {
			bases[change.Path] = change.Old
		}
	}
	return rest, m.SetSpared(bases)
}
