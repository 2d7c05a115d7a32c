package syncer

import (
	"cmp"
	"fmt"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Plan is what a sync is about to do.
type Plan struct {
	Remote      string `json:"remote"` // its URL, without credentials
	RemoteName  string `json:"remote_name"`
	Branch      string `json:"branch"`
	Direction   string `json:"direction"` // push, pull, both or none
	Uncommitted int    `json:"uncommitted"`
	Ahead       int    `json:"ahead"`
	Behind      int    `json:"behind"`
}

type plan struct {
	Plan
	head     string
	incoming guard.Incoming
}

// source is what to fetch from.
func (s *syncer) source() string {
	if s.DryRun { // no guard was mended, so the remote's URL may be a plain one
		return remote.Guarded(s.up.URL)
	}
	return s.up.Remote
}

// chooseTip returns the commit of the branch to sync with, or "" if the remote lacks it.
func (s *syncer) chooseTip() (tip string, err error) {
	if s.Listed != nil {
		return s.Listed.Branches[s.up.Branch], nil
	}
	branches, err := remote.Fetched(s.Repo, s.up.Branch)
	if err != nil || (remote.Listing{Branches: branches}).MainBranch() == "" {
		return branches[s.up.Branch], err
	}
	if branches[s.up.Branch] == "" {
		err = s.adoptBranch(branches)
	}
	if main := (remote.Listing{Branches: branches}).MainBranch(); err == nil && main != s.up.Branch {
		err = s.warnOfSideBranch(main)
	}
	return branches[s.up.Branch], err
}

func (s *syncer) warnOfSideBranch(main string) error {
	local, err := s.Objects.Resolve("refs/heads/" + main)
	if local != "" && main != s.up.Local {
		s.warn(fmt.Sprintf("this folder syncs the branch %s, so devices on %s get none of these notes, and it gets none of theirs; to go back: git switch %s && git merge %s",
			s.up.Branch, main, term.ShellQuote(main), term.ShellQuote(s.up.Local)))
	}
	return err
}

// adoptBranch follows the remote's name for the memory's branch, so that devices
// with different defaults end on one. A side branch that the owner made stays one.
func (s *syncer) adoptBranch(branches map[string]string) error {
	listing := remote.Listing{Branches: branches}
	if len(branches) > 1 {
		asked, err := remote.List(s.Root, s.source())
		if err != nil {
			return err
		}
		listing.Head = asked.Head
	}
	name := listing.MainBranch()
	if local, err := s.Objects.Resolve("refs/heads/" + name); err != nil || local != "" && name != s.up.Local {
		return err
	}
	s.up.Branch = name
	return nil
}

func (s *syncer) plan(f Folder) (p plan, err error) {
	known, errKnown := s.Objects.Resolve(s.up.TrackingRef())
	tip, errTip := s.chooseTip()
	if err := cmp.Or(errKnown, errTip); err != nil {
		return p, err
	}
	p.Plan = Plan{Remote: remote.Shown(s.up.URL), RemoteName: s.up.Remote, Branch: s.up.Branch, Uncommitted: len(f.Changed)}
	if p.head, err = s.Head(); err != nil {
		return p, err
	}
	if p.Ahead, p.Behind, err = s.Divergence(p.head, tip); err != nil {
		return p, err
	}
	p.incoming, err = f.Guard.Pull(guard.Pull{Upstream: s.up, Subject: "this sync", Head: p.head, Known: known, Tip: tip, MayDeleteNotes: s.Yes})
	if err := cmp.Or(err, p.incoming.Rewritten); err != nil {
		return p, err
	}
	p.Direction = s.Direction(p.Ahead+p.Uncommitted > 0, p.Behind > 0)
	return p, nil
}

// Direction is that of a sync with something to send or to take, as far as the options let it.
func (o SyncOptions) Direction(toSend, toTake bool) string {
	switch pushes, pulls := toSend && !o.PullOnly, toTake && !o.PushOnly; {
	case pushes && pulls:
		return "both"
	case pushes:
		return "push"
	case pulls:
		return "pull"
	}
	return "none"
}

// Follow records the remote branch as this one's upstream, and its commit as let in.
func Follow(m *memory.Memory, up memory.Upstream, tip string) (memory.Upstream, error) {
	if err := RenameBranch(m, &up); err != nil {
		return up, err
	}
	if err := m.SetUpstream(up); err != nil {
		return up, err
	}
	known, err := m.Objects.Resolve(up.TrackingRef())
	if err != nil {
		return up, err
	}
	return up, m.UpdateRefs(git.RefUpdate{Ref: up.TrackingRef(), From: known, To: tip})
}

// RenameBranch gives this device's branch the remote's name, which a bare
// `git push` insists on, unless another branch has that name. For a shared
// remote's branch, push.default does that job.
func RenameBranch(m *memory.Memory, up *memory.Upstream) error {
	if up.Local == up.Branch || remote.IsShared(up.Branch) {
		return nil
	}
	if taken, err := m.Objects.Resolve("refs/heads/" + up.Branch); err != nil || taken != "" {
		return err
	}
	if err := m.RenameBranch(up.Local, up.Branch); err != nil {
		return err
	}
	up.Local = up.Branch
	return nil
}
