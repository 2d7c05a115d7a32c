package syncer

import (
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

var stepRecord = memory.Record[Step]{Name: "last-step.json", Version: 1}

// A Step is the last sync, join or resolve, as undo needs it.
type Step struct {
	Name   string `json:"name"`
	Before string `json:"before"` // HEAD before and after it
	After  string `json:"after"`
	// Folder is a backup that holds the uncommitted files too, when the step replaced those.
	Folder string `json:"folder,omitempty"`
	// Theirs is the remote's commit that came in, if one did.
	Theirs string `json:"theirs,omitempty"`
	// Paths are the files to take back once the step has been pushed; all, if empty.
	Paths []string `json:"paths,omitempty"`
	// Shared says that the step itself pushed, or that other commits lie inside it.
	Shared bool `json:"shared,omitempty"`
}

func (s *Step) pulled(before, after, theirs string, changes []git.Change) {
	if s.Theirs == "" {
		s.Before = before
	} else {
		s.Shared = true
	}
	s.After, s.Theirs = after, theirs
	for _, change := range changes {
		s.Paths = append(s.Paths, change.Path)
	}
}

// pushed makes a sync that brought nothing a step that sent something.
func (s *Step) pushed(remoteBefore, head string) {
	if s.Shared = true; s.Theirs == "" {
		s.Before, s.After = remoteBefore, head
	}
}

// Save keeps the earlier step if this one did nothing.
func (s Step) Save(m *memory.Memory) error {
	if s.After == "" {
		return nil
	}
	return stepRecord.Save(m, s)
}
