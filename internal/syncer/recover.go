package syncer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
)

// AbortStep takes back a half-done rebase, cherry-pick or revert, and carries
// over what was written in the folder meanwhile. Where that clashes, the later
// text goes in a file beside the other, and those files are returned.
func AbortStep(m *memory.Memory, folder memory.Backup) (copies []string, err error) {
	if !m.Rebasing() {
		if m.Picking() {
			err = m.QuitPicking()
		}
		return nil, err
	}
	head, errHead := m.Head()
	stop, errStop := m.RebaseStop(head)
	written, errWritten := m.Diff(stop, folder.Commit)
	if err := cmp.Or(errHead, errStop, errWritten); err != nil {
		return nil, err
	}
	if wentBack, err := m.AbortRebase(folder.Commit); !wentBack {
		return nil, err
	}
	return carryOver(m, written)
}

func carryOver(m *memory.Memory, written []git.Change) (copies []string, err error) {
	current, err := m.SnapshotTree("HEAD", nil)
	if err != nil {
		return nil, err
	}
	edits, clashes, err := replay(m, current, written)
	if err != nil {
		return nil, err
	}
	for _, change := range onlyPaths(written, clashes) {
		if change.New.IsBlob() {
			beside := conflict.Beside(change.Path, change.New.ID)
			edits, copies = append(edits, git.Change{Path: beside, New: change.New}), append(copies, beside)
		}
	}
	return copies, Move(m, edits, m.Unstage)
}

// ReturnToBranch leaves a detached HEAD for the memory's branch, and merges in
// all that was written there.
func ReturnToBranch(m *memory.Memory) error {
	if branch, err := m.Branch(); err != nil || branch != "" {
		return err
	}
	state, err := conflict.Load(m)
	if err := cmp.Or(err, state.Err()); err != nil {
		return err
	}
	branch, err := homeBranch(m)
	if err != nil {
		return err
	}
	f, _, _, err := CommitAll(m, false)
	if err != nil {
		return err
	}
	detached, errHead := m.Head()
	tip, errTip := m.Objects.Resolve("refs/heads/" + branch)
	if err := cmp.Or(errHead, errTip); err != nil {
		return err
	}
	in, err := f.Guard.Pull(guard.Pull{Head: detached, Tip: cmp.Or(tip, detached), Aside: true})
	if err != nil {
		return err
	}
	// The branch is merged into these notes, not they into it, so none leaves the folder for a moment.
	if in.Base != in.Tip {
		if _, err := MergeIn(m, detached, in, branch, new(arrival.Report)); err != nil {
			return err
		}
	}
	if detached, err = m.Head(); err != nil {
		return err
	}
	if err := m.UpdateRefs(git.RefUpdate{Ref: "refs/heads/" + branch, From: tip, To: detached}); err != nil {
		return err
	}
	return m.AttachHead(branch)
}

// homeBranch prefers a branch that syncs.
func homeBranch(m *memory.Memory) (string, error) {
	refs, errRefs := m.Refs("refs/heads/")
	config, errConfig := m.Config()
	if err := cmp.Or(errRefs, errConfig); err != nil {
		return "", err
	}
	all, syncing := map[string]string{}, map[string]string{}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		name := strings.TrimPrefix(ref, "refs/heads/")
		if all[name] = refs[ref]; config.Get("branch."+name+".remote") != "" {
			syncing[name] = refs[ref]
		}
	}
	return cmp.Or(remote.Listing{Branches: syncing}.MainBranch(), remote.Listing{Branches: all}.MainBranch(), "main"), nil
}
