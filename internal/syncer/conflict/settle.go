package conflict

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
)

// decisions are what the owner has settled in one merge. Losing them only
// means being asked again.
type decisions struct {
	Version int                 `json:"version"`
	Merge   string              `json:"merge"`
	Files   []memory.StoredFile `json:"files"`
}

var settledRecord = memory.Record[decisions]{Name: "settled.json", Version: 1}

// loadSettled keeps the decisions that the index still holds.
func loadSettled(m *memory.Memory, key string) (map[string]git.Entry, error) {
	settled := map[string]git.Entry{}
	record, err := settledRecord.Load(m)
	if err != nil || record.Merge != key {
		return settled, err
	}
	records, err := m.Git("ls-files", "-z", "--stage").Records()
	index := make(map[string]string, len(records))
	for _, line := range records {
		version, name, _ := strings.Cut(line, "\t")
		index[name] = version
	}
	for _, file := range record.Files {
		if staged := index[string(file.Path)]; staged == file.Mode+" "+file.ID+" 0" || staged == "" && file.ID == "" {
			settled[string(file.Path)] = git.Entry{Mode: file.Mode, ID: file.ID}
		}
	}
	return settled, err
}

// Settle puts the chosen version of a file in the index, and in the folder in
// place of onDisk, and marks the file as decided.
func (s State) Settle(m *memory.Memory, path string, onDisk, chosen git.Entry) error {
	return worktree.Move(m, []git.Change{{Path: path, Old: onDisk, New: chosen}}, func() error {
		if err := m.Stage(map[string]git.Entry{path: chosen}); err != nil {
			return err
		}
		s.Settled[path] = chosen
		return settledRecord.Save(m, decisions{settledRecord.Version, s.key(), memory.Stored(s.Settled)})
	})
}

// Forget drops what git and we remember of a merge that is over.
func Forget(m *memory.Memory) error {
	if err := m.Git("update-index", "--clear-resolve-undo").Run(); err != nil {
		return err
	}
	return settledRecord.Remove(m)
}

// KeepOwnPersona puts this device's version of each disputed persona file back
// in the folder, where git has merged it or followed a rename or a deletion.
func (s State) KeepOwnPersona(m *memory.Memory) error {
	disputed := slices.DeleteFunc(slices.Clone(s.Open), func(c Conflict) bool { return !c.Persona })
	if len(disputed) == 0 {
		return nil
	}
	if err := m.Place(ownVersions(disputed)); err != nil {
		return err
	}
	return markUnmerged(m, disputed, len(s.Mine))
}
