// Package persona keeps track of which persona changes the owner has seen.
//
// The record is one local ref. Its tree is the memory as last accepted, so
// whatever moves HEAD, with hooks or without, the difference shows. Edits made
// on this device need no review; the reflog tells them from those that arrived.
package persona

import (
	"errors"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
)

const (
	// AcceptedRef is a commit of the branch or, while changes await review, a
	// child of one whose tree has those files as they were last accepted.
	AcceptedRef = "refs/memory/accepted"
	// UnmergedRef is the commit of a merge that stopped, or was squashed.
	UnmergedRef = "refs/memory/unmerged"
	// approvedRef is an incoming commit that the owner accepted before it was merged.
	approvedRef = "refs/memory/approved"

	pendingMessage = "git-memory: last accepted persona, version 1\n"
)

// Ledger reads and moves the record of one repo.
type Ledger struct {
	Repo    *git.Repo
	Objects *git.Store
}

// record is the accepted state, brought up to date with this device's own edits.
type record struct {
	stored string               // the value of AcceptedRef, or ""
	base   string               // the commit whose tree was accepted, or ""
	edits  map[string]git.Entry // what this device has committed over that tree
	// committed is the last version that this device has committed of each path, on top of whatever.
	committed map[string]git.Entry
	passed    passed
}

// read returns the record as it is stored, and where HEAD was then.
func (l Ledger) read() (rec record, since string, err error) {
	rec = record{edits: map[string]git.Entry{}, committed: map[string]git.Entry{}}
	commit, err := l.Objects.Read(AcceptedRef, git.NoLimit)
	if errors.Is(err, git.ErrMissing) {
		return rec, "", nil
	}
	rec.stored, rec.base, since = commit.ID, commit.ID, commit.ID
	if lines, isPending := strings.CutPrefix(string(commit.Message()), pendingMessage); isPending {
		rec.passed, since = parsePassed(lines), commit.Header("parent")
	}
	return rec, since, err
}

func (l Ledger) load() (record, error) {
	rec, since, err := l.read()
	if err != nil {
		return rec, err
	}
	moved, err := l.movesSince(since)
	if err != nil {
		return rec, err
	}
	if rec.stored == "" {
		rec.base = moved.cloned // the owner asked for the memory as it was then
	}
	if err := l.replay(moved.commits, &rec); err != nil || since == rec.stored || moved.checkedOut {
		return rec, err
	}
	return rec, l.notePassed(&rec, since)
}

func (l Ledger) accepted(rec record, path string) (git.Entry, error) {
	if entry, edited := rec.edits[path]; edited {
		return entry, nil
	}
	return l.Objects.Lookup(rec.base, path)
}

// Pending is empty unless HEAD's version of path came from elsewhere and is not
// yet accepted. Then it is the version that was, and each that has passed since.
func (l Ledger) Pending(path string) (earlier []git.Entry, err error) {
	_, current, asStored, err := l.compare(path)
	if err != nil || asStored {
		return nil, err
	}
	rec, err := l.load()
	if err != nil {
		return nil, err
	}
	accepted, err := l.accepted(rec, path)
	if err != nil || accepted == current && len(rec.passed[path]) == 0 {
		return nil, err
	}
	if approved, err := l.IsApproved(git.Change{Path: path, New: current}); err != nil || approved {
		return nil, err
	}
	return append([]git.Entry{accepted}, rec.passed[path]...), nil
}

// compare is the quick test that spares the reflog: nearly always HEAD's version
// of path is the one in the stored record, and was so then too.
func (l Ledger) compare(path string) (head string, current git.Entry, asStored bool, err error) {
	if head, err = l.Objects.Resolve("HEAD"); err != nil {
		return "", current, false, err
	}
	if current, err = l.Objects.Lookup(head, path); err != nil {
		return "", current, false, err
	}
	rec, since, err := l.read()
	if err != nil {
		return "", current, false, err
	}
	for _, commit := range []string{rec.stored, since} {
		if then, err := l.Objects.Lookup(commit, path); err != nil || then != current {
			return head, current, false, err
		}
	}
	return head, current, len(rec.passed[path]) == 0, nil
}

// CatchUp stores this device's edits in the record if Pending has to look them up
// for path, which would otherwise take longer with every commit. It accepts
// nothing new, and gives way to a command that moves the record meanwhile.
func (l Ledger) CatchUp(path string) error {
	head, _, asStored, err := l.compare(path)
	if err != nil || asStored {
		return err
	}
	rec, err := l.load()
	if err != nil || len(rec.edits) == 0 {
		return err
	}
	tree, err := l.Repo.EditTree(rec.base, rec.edits)
	if err != nil {
		return err
	}
	commit, err := l.commitRecord(tree, head, rec.passed)
	if err == nil {
		_ = l.Repo.Git("update-ref", AcceptedRef, commit, rec.stored).Run()
	}
	return err
}
