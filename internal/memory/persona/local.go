package persona

import (
	"slices"

	"github.com/git-memory/git-memory/internal/git"
)

// moves are what the reflog knows of HEAD.
type moves struct {
	commits    []string // made here, oldest first, as "NEW OLD"
	cloned     string   // the commit that a clone started from
	checkedOut bool     // HEAD went to another branch or commit, which is no arrival
}

// movesSince reads the reflog back to when HEAD was last at since.
func (l Ledger) movesSince(since string) (moved moves, err error) {
	if head, err := l.Objects.Resolve("HEAD"); err != nil || head == "" || head == since {
		return moved, err
	}
	reflog, err := l.Repo.Reflog()
	if err != nil {
		return moved, err
	}
	for i, move := range reflog {
		if move.ID == since {
			break
		}
		switch move.Verb {
		case "clone":
			moved.cloned = move.ID
		case "checkout":
			moved.checkedOut = true
		case "commit", "commit (initial)", "revert":
			moved.commits = append(moved.commits, move.ID)
		case "commit (amend)":
			if i+1 < len(reflog) {
				moved.commits = append(moved.commits, move.ID+" "+reflog[i+1].ID)
			}
		}
	}
	slices.Reverse(moved.commits)
	return moved, nil
}

// replay accepts each local edit that started from the accepted version. One
// made on top of an unreviewed change leaves that change unreviewed, and one that
// only copies a version of UnmergedRef is not this device's.
func (l Ledger) replay(steps []string, rec *record) error {
	var edits []git.Change
	err := l.Repo.EachChange(steps, func(_ string, change git.Change) error {
		edits = append(edits, change)
		return nil
	})
	if err != nil || len(edits) == 0 {
		return err
	}
	unmerged, err := l.Objects.Resolve(UnmergedRef)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		accepted, err := l.accepted(*rec, edit.Path)
		if err != nil {
			return err
		}
		theirs, err := l.Objects.Lookup(unmerged, edit.Path)
		if err != nil {
			return err
		}
		if unmerged != "" && theirs == edit.New {
			continue
		}
		if rec.committed[edit.Path] = edit.New; accepted == edit.Old {
			rec.edits[edit.Path] = edit.New
		}
	}
	return nil
}

// Expose records that the files of an incoming commit are reaching the folder
// with no merge commit, so that a later commit does not pass them off as local.
func (l Ledger) Expose(commit string) error { return l.Repo.SetRef(UnmergedRef, commit) }
