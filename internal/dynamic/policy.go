package dynamic

import (
	"sync"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/policy"
)

// surroundings is the memory repo that holds a root, opened on first use:
// a search never pays for it.
type surroundings struct {
	once   sync.Once
	memory *memory.Memory
	err    error
}

// memory returns the memory repo that holds the root, or nil if none does.
func (s *Store) memory() (*memory.Memory, error) {
	s.around.once.Do(func() {
		if top := s.repoTop(); top != "" {
			s.around.memory, s.around.err = memory.Open(top)
		}
	})
	if err := s.around.err; err != nil && !fault.Is(err, "not_a_memory") && !fault.Is(err, "not_a_repo") {
		return nil, err
	}
	return s.around.memory, nil
}

// Close ends the processes that reading the policy started.
func (s *Store) Close() {
	if s.around.memory != nil {
		s.around.memory.Close()
	}
}

// limits are the owner's in a memory repo, and the built-in ones elsewhere.
func (s *Store) limits() (policy.Limits, error) {
	m, err := s.memory()
	if m == nil {
		return policy.Default().Limits, err
	}
	rules, err := m.Policy()
	if err != nil {
		return policy.Limits{}, err
	}
	return rules.Limits, nil
}

// allowed reports whether the owner has called a finding a false alarm.
func (s *Store) allowed(fingerprint string) (bool, error) {
	m, err := s.memory()
	if m == nil {
		return false, err
	}
	return m.IsAllowed(fingerprint)
}

// lockMemory keeps a sync from committing half a transaction's files, and from
// pulling in a version that the transaction would then overwrite unseen.
func (s *Store) lockMemory() (unlock func(), err error) {
	m, err := s.memory()
	if m == nil {
		return func() {}, err
	}
	return worktree.Lock(m)
}
