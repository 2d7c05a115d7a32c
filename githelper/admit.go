package githelper

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
)

// admit judges each branch of the remote that is new to this memory and whose
// commit is here. awaited says that others can be judged only once they are.
// This is the last point at which a pull can be stopped with the folder untouched.
func (s *session) admit(refs listing) (awaited bool, err error) {
	s.noteContact()
	if s.memory == nil || s.config.Get(memory.GuardedKey) == "" || remote.Supervised() {
		return false, nil
	}
	up, err := s.memory.Upstream()
	if err != nil {
		return false, err
	}
	branches := refs.branches()
	for _, name := range slices.Sorted(maps.Keys(branches)) {
		tracked := memory.Upstream{Remote: up.Remote, Branch: name}
		if s.isNamed() {
			tracked.Remote = s.name
		}
		known, err := s.memory.Objects.Resolve(tracked.TrackingRef())
		if err != nil {
			return false, err
		}
		if known == branches[name] {
			continue
		}
		if tip, err := s.memory.Objects.Resolve(branches[name]); err != nil {
			return false, err
		} else if tip == "" {
			awaited = true
		} else if err := s.admitBranch(up, tracked, known, tip); err != nil {
			return false, err
		}
	}
	return awaited, nil
}

func (s *session) admitBranch(up, branch memory.Upstream, known, tip string) error {
	g, errGuard := guard.New(s.memory)
	head, errHead := s.memory.Head()
	if err := cmp.Or(errGuard, errHead); err != nil {
		return err
	}
	if s.name == up.Remote {
		branch.URL = s.url
	}
	in, err := g.Pull(guard.Pull{
		Upstream: branch, Subject: "this pull", Head: head, Known: known, Tip: tip,
		Aside: branch.Branch != up.Branch, ByGit: true, Shallow: s.options.deepens(),
	})
	if err != nil {
		return err
	}
	return g.Admit(in)
}

// noteContact records, for status, that the memory's own remote has answered.
func (s *session) noteContact() {
	if s.memory == nil || s.config.Get(memory.GuardedKey) == "" {
		return
	}
	if up, err := s.memory.Upstream(); err == nil && up.Remote == s.name {
		s.memory.NoteContact(up.URL)
	}
}
