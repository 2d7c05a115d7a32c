package syncer

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
)

// AbortStep takes back a half-done rebase, cherry-pick or revert, and carries
// over what was written in the folder meanwhile. Where that clashes, the later
// text goes in a file beside the other, and those files are returned.
func AbortStep(m *memory.Memory, folder memory.Backup) (copies []string, err error) {
	command := "rebase"
	switch {
	case m.HasFile("rebase-apply/applying"):
		command = "am"
	case m.Rebasing():
	case m.Picking():
		return nil, errors.Join(m.Git("cherry-pick", "--quit").Run(), m.Git("reset", "--quiet").Run()) // the folder stays as it is
	default:
		return nil, nil
	}
	stoppedAt, err := whereItStopped(m)
	if err != nil {
		return nil, err
	}
	written, err := m.Diff(stoppedAt, folder.Commit)
	if err != nil {
		return nil, err
	}
	// Git will not overwrite a file that it does not know, and the backup holds them all.
	if err := m.Git("read-tree", "--reset", folder.Commit).Run(); err != nil {
		return nil, err
	}
	if err := m.Git(command, "--abort").Env(memory.CheckedEnv + "=1").Run(); err != nil {
		if m.HasFile("rebase-merge/orig-head") || m.HasFile("rebase-apply/orig-head") {
			return nil, errors.Join(err, m.Git("reset", "--quiet").Run())
		}
		// A step that was killed as it began has nothing to go back to.
		return nil, errors.Join(m.Git(command, "--quit").Run(), m.Git("reset", "--quiet").Run())
	}
	return carryOver(m, written)
}

// whereItStopped is HEAD without the commits that the agent has made since a rebase stopped.
func whereItStopped(m *memory.Memory) (string, error) {
	stoppedAt, err := m.Head()
	if err != nil || m.HasFile("rebase-apply/applying") {
		return stoppedAt, err
	}
	moves, err := m.Reflog()
	earliest := stoppedAt
	for i, move := range moves {
		if strings.HasSuffix(move.Verb, "(start)") {
			return earliest, err
		}
		if strings.HasPrefix(move.Verb, "commit") && i+1 < len(moves) {
			earliest = moves[i+1].ID
		}
	}
	return stoppedAt, err
}

func carryOver(m *memory.Memory, written []git.Change) (copies []string, err error) {
	head, err := m.Head()
	if err != nil {
		return nil, err
	}
	current, err := m.SnapshotTree(head, nil)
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
	return copies, Move(m, edits, func() error { return m.SetHead(head) })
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
	f, err := ReadFolder(m)
	if err != nil {
		return err
	}
	if _, _, err := f.Commit("", false); err != nil {
		return err
	}
	detached, err := m.Head()
	if err != nil {
		return err
	}
	tip, err := m.Objects.Resolve("refs/heads/" + branch)
	if err != nil {
		return err
	}
	in, err := f.Guard.Incoming(detached, cmp.Or(tip, detached))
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
	if err := m.Git("update-ref", "-m", "git memory: doctor", "refs/heads/"+branch, detached, tip).Run(); err != nil {
		return err
	}
	return m.Git("symbolic-ref", "HEAD", "refs/heads/"+branch).Run()
}

// homeBranch prefers a branch that syncs.
func homeBranch(m *memory.Memory) (string, error) {
	refs, err := m.Refs("refs/heads/")
	if err != nil {
		return "", err
	}
	config, err := m.Config()
	if err != nil {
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
