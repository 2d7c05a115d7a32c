package conflict

import (
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
)

// decisions are what the owner has settled in one merge. Losing them only
// means being asked again.
type decisions struct {
	Merge string              `json:"merge"`
	Files []memory.StoredFile `json:"files"`
}

var decisionsRecord = memory.Record[decisions]{Name: "settled.json", Version: 1}

// loadDecided keeps the decisions that the index still holds.
func loadDecided(m *memory.Memory, key string) (map[string]git.Entry, error) {
	settled := map[string]git.Entry{}
	record, err := decisionsRecord.Load(m)
	if err != nil || record.Merge != key {
		return settled, err
	}
	staged, err := byPath(m.Index())
	for _, file := range record.Files {
		if now := staged[string(file.Path)]; now.Stage == 0 && now.Entry == (git.Entry{Mode: file.Mode, ID: file.ID}) {
			settled[string(file.Path)] = now.Entry
		}
	}
	return settled, err
}

// Apply makes a change to the folder, puts the decided version in the index, and marks the file as decided.
func (s State) Apply(m *memory.Memory, inFolder git.Change, decided git.Entry) error {
	return worktree.Move(m, []git.Change{inFolder}, func() error {
		if err := m.Stage(map[string]git.Entry{inFolder.Path: decided}); err != nil {
			return err
		}
		s.Decided[inFolder.Path] = decided
		return decisionsRecord.Save(m, decisions{s.key(), memory.Stored(s.Decided)})
	})
}

// Forget drops what git and we remember of a merge that is over.
func Forget(m *memory.Memory) error {
	if err := m.ForgetResolved(); err != nil {
		return err
	}
	return decisionsRecord.Remove(m)
}

// KeepOwnPersona puts this device's version of each disputed persona file back
// in the folder, where git has merged it or followed a rename or a deletion.
func (s State) KeepOwnPersona(m *memory.Memory) error {
	disputed, own := git.Conflicts{}, map[string]git.Entry{}
	for _, c := range s.Open {
		if c.Persona {
			disputed[c.Path], own[c.Path] = c.Sides, c.Mine
		}
	}
	if len(disputed) == 0 {
		return nil
	}
	if err := m.Place(own); err != nil {
		return err
	}
	return m.MarkUnmerged(disputed)
}
