package syncer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/worktree"
)

// MergeIn merges an incoming commit into head, and returns what that changed. On
// a conflict the merge stays open, and the folder keeps this device's text. The
// merge is made aside and then moved in, so that a kill leaves no half of it.
func MergeIn(m *memory.Memory, head string, in guard.Incoming, from string, report *arrival.Report) ([]git.Change, error) {
	if head == in.Base {
		return in.Changes, advance(m, head, in.Changes, func() (string, error) { return in.Tip, nil })
	}
	merged, err := conflict.Merge(m, head, in.Tip)
	if err != nil {
		return nil, err
	}
	changes, err := m.Diff(head, merged.Tree)
	if err != nil {
		return nil, err
	}
	if err := m.NoteLocalBases(merged.Parted); err != nil {
		return nil, err
	}
	if len(merged.Conflicts) > 0 {
		err = stopMerge(m, merged, changes, from)
	} else {
		err = advance(m, head, changes, func() (string, error) { return m.CommitMerge(merged.Tree, "Merge "+from, head, in.Tip) })
	}
	if err == nil || fault.Is(err, "conflict") {
		report.Warn(merged.Notices...)
	}
	return changes, err
}

// advance is `git merge` for a folder in which an agent is at work. It asks for
// the commit to move to once the folder and the index have the changes.
func advance(m *memory.Memory, head string, changes []git.Change, target func() (string, error)) error {
	err := Move(m, changes, func() error {
		if err := m.Stage(git.Versions(changes, git.After)); err != nil {
			return err
		}
		commit, err := target()
		if err != nil {
			return err
		}
		previous, _ := m.Objects.Resolve("ORIG_HEAD")
		return m.UpdateRefs(git.RefUpdate{Ref: "HEAD", From: head, To: commit}, git.RefUpdate{Ref: "ORIG_HEAD", From: previous, To: cmp.Or(head, previous)})
	})
	if err != nil {
		return err
	}
	m.Refresh()
	_ = m.RunHook(m.OwnersHooks(), "post-merge", "0") // as in git, it cannot fail a merge
	return nil
}

func stopMerge(m *memory.Memory, merged conflict.Merged, changes []git.Change, from string) error {
	err := Move(m, changes, func() error {
		if err := m.Stage(git.Versions(changes, git.After)); err != nil {
			return err
		}
		if head, err := m.Head(); err != nil || head != merged.Mine {
			return cmp.Or(err, errFolderChanged)
		}
		return merged.Stop(m, "Merge "+from)
	})
	if err != nil {
		return err
	}
	m.Refresh() // or `git merge --abort` takes the new files for edits
	state, err := conflict.Load(m)
	if err != nil {
		return err
	}
	return cmp.Or(state.Err(), errFolderChanged)
}

// Move tells an edit in the way, which the next round will commit, from a
// file that is ignored or held back, which it will not.
func Move(m *memory.Memory, changes []git.Change, finish func() error) error {
	err := worktree.Move(m, changes, finish)
	paths, blocked := errors.AsType[worktree.InTheWay](err)
	if !blocked {
		return err
	}
	stop := inTheWay(paths)
	if f, readErr := ReadScreened(m); readErr != nil || len(f.Changed) > 0 {
		return errors.Join(errFolderChanged, stop)
	}
	return errors.Join(stop, paths)
}

// CheckRoom fails as Move would where a file that stays is above or below a new one.
func CheckRoom(m *memory.Memory, changes []git.Change) error {
	if paths := worktree.WithoutRoom(m, changes); len(paths) > 0 {
		return inTheWay(paths)
	}
	return nil
}

func inTheWay(paths []string) error {
	return fault.Decide("in_the_way", "this step would replace files that are not committed, or that this device keeps out of git").Detail(paths...).
		Reassure("nothing was overwritten").Hint("rename those files, then run this again")
}

// stageMerge leaves in the index the merge and the decisions, and nothing else. What was
// staged since goes back to being an edit in the folder, for the next commit's guard to judge.
func stageMerge(m *memory.Memory, state conflict.State) ([]git.Change, error) {
	tree, errTree := state.Tree(m)
	others, errOthers := m.Staged(tree)
	changes, errChanges := m.Diff(state.Mine, tree)
	if err := cmp.Or(errTree, errOthers, errChanges); err != nil {
		return nil, err
	}
	return changes, m.Stage(git.Versions(others, git.Before))
}

// finishMerge commits a merge whose conflicts are all decided, and reports what it brought.
func finishMerge(m *memory.Memory, state conflict.State, report *arrival.Report) error {
	up, errUpstream := m.Upstream()
	changes, err := stageMerge(m, state)
	if err := cmp.Or(errUpstream, err); err != nil {
		return err
	}
	if err := m.CommitIndex("Merge " + up.Name()); err != nil {
		return err
	}
	after, err := m.Head()
	if err != nil {
		return err
	}
	done := Step{Name: "resolve", Before: state.Mine, After: after, Theirs: state.Theirs, Paths: slices.Sorted(maps.Keys(state.Decided))}
	if err := errors.Join(done.Save(m), conflict.Forget(m)); err != nil {
		return err
	}
	return errors.Join(report.Record(m, state.Mine, state.Theirs, changes), RefreshGuards(m))
}
