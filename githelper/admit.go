package githelper

import (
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
		} else if err := s.admitBranch(up, name, known, tip); err != nil {
			return false, err
		}
	}
	return awaited, nil
}

func (s *session) admitBranch(up memory.Upstream, name, known, tip string) error {
	g, err := guard.New(s.memory)
	if err != nil {
		return err
	}
	head, err := s.memory.Head()
	if err != nil {
		return err
	}
	if s.options.deepens() {
		return admitShallow(g, head, known, tip)
	}
	if name == up.Branch && s.name == up.Remote {
		if err := g.Rewritten(up.Name(), known, tip, remote.Shown(s.url)); err != nil {
			return err
		}
	}
	var in guard.Incoming
	if name != up.Branch && known != "" {
		in, err = g.IncomingSince(known, tip)
	} else {
		in, err = g.Incoming(head, tip)
	}
	if err == nil {
		err = g.Admit(head, name, in)
	}
	if err != nil || name != up.Branch {
		return err
	}
	if err := g.MassDeletion(in.Base, in.Changes, "this pull", "on this device"); err != nil {
		return err
	}
	return g.OwnCopies(in.Changes)
}

// admitShallow compares trees, since git has not yet recorded where the new
// history is cut off. For the same reason no ref can keep the commit for review.
func admitShallow(g *guard.Guard, head, known, tip string) error {
	if known == "" {
		known = head
	}
	in, err := g.IncomingSince(known, tip)
	if err != nil {
		return err
	}
	holds, err := g.Holds(head, in)
	if err != nil {
		return err
	} else if len(holds) > 0 {
		return guard.HeldError(holds).Hint("git memory sync")
	}
	return g.MassDeletion(known, in.Changes, "this pull", "on this device")
}
