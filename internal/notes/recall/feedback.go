package recall

import (
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/worktree"
)

// Feedback reports a recorded verdict, and the belief that follows from it.
type Feedback struct {
	ID      string  `json:"id"`
	Verdict string  `json:"verdict"`
	Belief  float64 `json:"belief"`
}

// Record commits a verdict on the entry with an id or key.
func Record(m *memory.Memory, name, verdict string) (*Feedback, error) {
	if !slices.Contains(feedback.Verdicts(), verdict) {
		return nil, fault.Usage("usage", "a verdict is one of "+strings.Join(feedback.Verdicts(), ", "))
	}
	d, err := worktree.Begin(m)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	book, err := notebook.Open(m)
	if err != nil {
		return nil, err
	}
	e, err := book.Find(name, "")
	book.Close()
	if err != nil {
		return nil, err
	}
	device, err := m.Device()
	if err != nil {
		return nil, err
	}
	file, content, err := feedback.File(e, verdict, device)
	if err != nil {
		return nil, err
	}
	put := d.Put
	if e.Scope == notes.Session {
		put = d.PutLocal
	}
	if err := put(file, content); err != nil {
		return nil, err
	}
	if err := d.Commit("Mark " + e.ID + " as " + verdict); err != nil {
		return nil, err
	}
	return &Feedback{e.ID, verdict, weigh(e, feedback.On(m, e), time.Now()).Belief}, nil
}
