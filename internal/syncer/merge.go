package syncer

import (
	"cmp"
	"errors"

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
		if err := m.Stage(newVersions(changes)); err != nil {
			return err
		}
		commit, err := target()
		if err != nil {
			return err
		}
		updates := "create HEAD " + commit + "\n"
		if head != "" { // naming the old commit keeps one that the agent has just made
			updates = "update HEAD " + commit + " " + head + "\nupdate ORIG_HEAD " + head + "\n"
		}
		return m.Git("update-ref", "-m", "git memory: merge", "--stdin").Input(updates).Run()
	})
	if err != nil {
		return err
	}
	// As in git, neither can fail a merge. The first only saves reading the files again.
	_ = m.Git("update-index", "-q", "--refresh").Run()
	_ = m.RunOwnersHook("post-merge", "0")
	return nil
}

func stopMerge(m *memory.Memory, merged conflict.Merged, changes []git.Change, from string) error {
	err := Move(m, changes, func() error {
		if err := m.Stage(newVersions(changes)); err != nil {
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
	_ = m.Git("update-index", "-q", "--unmerged", "--refresh").Run() // or `git merge --abort` takes the new files for edits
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
		return retryIfBusy(err)
	}
	stop := fault.Decide("in_the_way", "this step would replace files that are not committed, or that this device keeps out of git").Detail(paths...).
		Reassure("nothing was overwritten").Hint("rename those files, then run this again")
	if f, readErr := ReadScreened(m); readErr != nil || len(f.Changed) > 0 {
		return errors.Join(errFolderChanged, stop)
	}
	return errors.Join(stop, paths)
}

func newVersions(changes []git.Change) map[string]git.Entry {
	files := make(map[string]git.Entry, len(changes))
	for _, change := range changes {
		files[change.Path] = change.New
	}
	return files
}

func commitMerge(m *memory.Memory, head, from string) ([]git.Change, error) {
	g, err := guard.New(m)
	if err != nil {
		return nil, err
	}
	changes, err := m.Staged(head)
	if err != nil {
		return nil, err
	}
	if _, err := g.Commit(changes, conflict.MergeHeads(m.Repo)...); err != nil {
		return nil, err
	}
	return changes, m.CommitIndex("Merge " + from)
}

// finishMerge commits a merge whose conflicts are all settled, and reports what it brought.
func finishMerge(m *memory.Memory, state conflict.State, report *arrival.Report) error {
	up, err := m.Upstream()
	if err != nil {
		return err
	}
	awaited, err := unreviewed(m)
	if err != nil {
		return err
	}
	changes, err := commitMerge(m, state.Mine, up.Name())
	if err != nil {
		return err
	}
	after, err := m.Head()
	if err != nil {
		return err
	}
	done := Step{Name: "resolve", Before: state.Mine, After: after, Theirs: state.Theirs}
	for path := range state.Settled {
		done.Paths = append(done.Paths, path)
	}
	if err := errors.Join(done.Save(m), acceptDecision(m, done.Paths, awaited), conflict.Forget(m)); err != nil {
		return err
	}
	return report.Record(m, changes)
}
