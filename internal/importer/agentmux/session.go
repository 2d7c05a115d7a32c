// Package agentmux brings the versions that AgentMux kept of an agent's memory
// files into a memory's history. No current file changes.
package agentmux

import (
	"context"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/importer/agentmux/sideline"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Source is one agent in one AgentMux home.
type Source struct {
	Agent  string `json:"agent"`
	Shared string `json:"shared"` // see SharedRoot
}

// Entry describes a version. It is safe to print.
type Entry struct {
	ID     string    `json:"id"`
	Row    string    `json:"row"` // AgentMux's own id
	File   string    `json:"file"`
	Source string    `json:"source"`
	Time   time.Time `json:"time"`
	Bytes  int64     `json:"bytes"`
}

// Report is what an import or an adoption did.
type Report struct {
	Imported         int     `json:"imported"`
	AwaitingAdoption int     `json:"awaiting_adoption"`
	Duplicates       int     `json:"duplicates"`
	InvalidNames     int     `json:"invalid_names"`
	HeldBack         []Held  `json:"held_back"`
	Stores           []Store `json:"stores"`
	Commit           string  `json:"commit,omitempty"` // the merge
}

// session is one run against one memory, whose lock the caller holds.
type session struct {
	memory    *memory.Memory
	guard     *guard.Guard
	scanner   *secrets.Scanner
	allowed   map[string]bool // by fingerprint
	sizeLimit int64
	started   string
	draft     *sideline.Draft
	spool     *spool
}

func begin(m *memory.Memory) (*session, error) {
	rules, err := m.Policy()
	if err != nil {
		return nil, err
	}
	s := &session{
		memory: m, scanner: secrets.New(), allowed: map[string]bool{},
		sizeLimit: min(maxVersionBytes, rules.Limits.FileBytes), started: time.Now().UTC().Format(time.RFC3339Nano),
	}
	if s.guard, err = guard.New(m); err != nil {
		return nil, err
	}
	if s.draft, err = sideline.Begin(m); err != nil {
		return nil, err
	}
	if s.spool, err = newSpool(s.draft.Dir); err != nil {
		s.draft.Discard()
		return nil, err
	}
	return s, nil
}

func (s *session) end() {
	_ = s.spool.file.Close()
	s.draft.Discard()
}

func (s *session) entry(v *version) Entry {
	line := func(text string) string { return s.printable(memory.OneLine(text)) }
	return Entry{ID: v.id(), Row: line(v.row), File: line(v.file), Source: line(v.source), Time: v.time(), Bytes: v.size}
}

// prepare drafts the history of those versions that pass the guard, and counts them in report.
func (s *session) prepare(ctx context.Context, versions []*version, report *Report) (sideline.Move, error) {
	clean, held, err := s.screen(ctx, versions)
	if err != nil {
		return sideline.Move{}, err
	}
	commits := make([]sideline.Version, len(clean))
	for i, v := range clean {
		commits[i] = sideline.Version{File: v.file, Time: v.time(), Content: v.content, Message: v.message}
	}
	if err := s.draft.Write(ctx, commits); err != nil {
		return sideline.Move{}, err
	}
	message, err := s.memory.Message("Import " + term.Count(len(clean), "earlier version") + " from AgentMux\n\nHistory only: no file changes.")
	if err != nil {
		return sideline.Move{}, err
	}
	if err := requireBranch(s.memory); err != nil {
		return sideline.Move{}, err
	}
	move, err := s.draft.Join(message)
	if report.Imported, report.HeldBack = len(clean), held; len(clean) > 0 {
		report.Commit = move.To
	}
	if err != nil {
		return sideline.Move{}, err
	}
	return move, ctx.Err()
}

func requireBranch(m *memory.Memory) error {
	if err := m.RequireFinished(); err != nil {
		return err
	}
	branch, err := m.Branch()
	if err == nil && branch == "" {
		return fault.Usage("detached", "the memory is on no branch, so imported history would be lost").Hint("git switch -")
	}
	return err
}
