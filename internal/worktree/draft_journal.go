package worktree

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

const (
	journalFile  = "draft.json"
	draftVersion = 1
)

// A journal exists from before the first file is written until after the commit.
type draftJournal struct {
	Version int    `json:"version"`
	Head    string `json:"head"`
	Edits   []edit `json:"edits"`
}

func (j draftJournal) save(m *memory.Memory) error {
	file, err := m.CachePath(journalFile)
	if err != nil {
		return err
	}
	content, err := json.Marshal(j)
	if err != nil {
		return err
	}
	return files.Write(file, content, 0o600)
}

func dropJournal(m *memory.Memory) error {
	file, err := m.CachePath(journalFile)
	if err != nil {
		return err
	}
	return os.Remove(file)
}

func recoverKilled(m *memory.Memory) error {
	file, err := m.CachePath(journalFile)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// Without a journal that can be read, what was written stays. That loses nothing.
	var j draftJournal
	if json.Unmarshal(content, &j) == nil && j.Version == draftVersion {
		if err := j.takeBack(m); err != nil {
			return err
		}
	}
	return os.Remove(file)
}

// takeBack restores the files, unless they were committed or one was edited
// since: restoring only some could lose a text that moved between them.
func (j draftJournal) takeBack(m *memory.Memory) error {
	if head, err := m.Head(); err != nil || head != j.Head || m.Merging() && len(tracked(j.Edits)) > 0 {
		return err
	}
	var written []edit
	for _, e := range j.Edits {
		now, err := load(m, e.Path)
		switch {
		case err != nil && !fault.Is(err, "not_a_file"):
			return err
		case err == nil && now.equal(e.After):
			written = append(written, e)
		case err != nil || !now.equal(e.Before):
			return nil
		}
	}
	for _, e := range slices.Backward(written) {
		if err := store(m, e.Path, e.Before); err != nil {
			return err
		}
	}
	return j.unstage(m)
}

func (j draftJournal) unstage(m *memory.Memory) error {
	staged, err := m.Staged(j.Head)
	if err != nil {
		return err
	}
	committed, ours := map[string]git.Entry{}, tracked(j.Edits)
	for _, change := range staged {
		if slices.Contains(ours, change.Path) {
			committed[change.Path] = change.Old
		}
	}
	return m.Stage(committed)
}
