package hooks

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/merge"
)

// MergeFiles names the files that git hands a merge driver.
type MergeFiles struct {
	Base, Ours, Theirs string // temporary files; the result goes in Ours
	Path               string // the name in the repo
}

// Merge is the merge driver, and returns its exit code. On a conflict the file
// keeps this device's text, without markers.
func Merge(files MergeFiles) int {
	return inRepo(func(m *memory.Memory) error {
		base, ours, theirs, err := files.read()
		if err != nil {
			return err
		}
		rules, err := m.Policy()
		if err != nil {
			return err
		}
		sides, swapped := sidesOfMerge(m, files.Path, theirs)
		mine, remote := ours, theirs
		if swapped {
			mine, remote = theirs, ours
		}
		reason := "it is part of the persona, and both devices changed it"
		switch {
		case rules.IsData(files.Path):
			if merged, err := mergeData(m, files, sides, base, mine, remote); err != nil || merged {
				return err
			}
			reason = "the two sides gave the same key different values"
		case !rules.IsPersona(files.Path, base, ours, theirs) || bytes.Equal(ours, theirs):
			result := merge.Files(files.Path, base, ours, theirs)
			if len(result.Clashes) == 0 {
				return os.WriteFile(files.Ours, result.Text, 0o600)
			}
			reason = result.Clashes[0].Reason
		}
		if err := errors.Join(exposeRunningMerge(m), os.WriteFile(files.Ours, mine, 0o600)); err != nil {
			return err
		}
		return fault.Decide("conflict", fmt.Sprintf("%s: %s", files.Path, reason)).
			Reassure("the file holds this device's text, and the remote's is safe").
			Hint("git memory review", conflict.ResolveHint(files.Path))
	})
}

// mergeData merges a program's file. Only the commits tell which of two values is
// the later, so without them that is left to the caller, as sync expects.
func mergeData(m *memory.Memory, files MergeFiles, sides conflict.Sides, base, mine, theirs []byte) (merged bool, err error) {
	if sides.Mine == "" || sides.Theirs == "" {
		result := merge.Data(files.Path, base, theirs, mine)
		if len(result.EarlierLost)+len(result.LaterLost) > 0 {
			return false, nil
		}
		return true, os.WriteFile(files.Ours, result.Text, 0o600)
	}
	text, notices, err := sides.MergeData(m, files.Path, base, mine, theirs)
	if err != nil {
		return false, err
	}
	if head, _ := m.Head(); len(notices) > 0 && sides.Mine != head { // a rebase or a stash lets go of this device's commit
		if err := errors.Join(m.SetRef(memory.BackupRef("pull", sides.Mine), sides.Mine), conflict.KeepNotices(m, notices)); err != nil {
			return false, err
		}
	}
	return true, warn(notices, os.WriteFile(files.Ours, text, 0o600))
}

// MergeBases is the driver for the inner merge that git makes when two
// histories have several bases. What those disagree on keeps its older text, so
// that the outer merge sees the disagreement too.
func MergeBases(files MergeFiles) int {
	base, ours, theirs, err := files.read()
	if err == nil {
		result := merge.Files(files.Path, base, ours, theirs)
		if len(result.Clashes) > 0 {
			result.Text = base
		}
		err = os.WriteFile(files.Ours, result.Text, 0o600)
	}
	if err != nil {
		return fault.Print(os.Stderr, err)
	}
	return 0
}

func (f MergeFiles) read() (base, ours, theirs []byte, err error) {
	if base, err = os.ReadFile(f.Base); err != nil {
		return nil, nil, nil, err
	}
	if ours, err = os.ReadFile(f.Ours); err != nil {
		return nil, nil, nil, err
	}
	theirs, err = os.ReadFile(f.Theirs)
	return base, ours, theirs, err
}

// sidesOfMerge finds the commits that git is merging, as far as it tells. swapped
// says that git's "theirs" is this device: in a rebase, and when a stash comes back.
func sidesOfMerge(m *memory.Memory, path string, theirs []byte) (sides conflict.Sides, swapped bool) {
	recorded := func(names ...string) string {
		for _, name := range names {
			if id, err := os.ReadFile(filepath.Join(m.Dir, name)); err == nil {
				return strings.TrimSpace(string(id))
			}
		}
		return ""
	}
	head, _ := m.Head()
	merging := conflict.HeadsOfRunningMerge()
	stashes := []string{cmp.Or(recorded("MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash"), "MERGE_AUTOSTASH")}
	if len(merging) == 0 && !m.Rebasing() {
		stashes = append(stashes, "refs/stash")
	}
	for _, name := range stashes {
		stash, _ := m.Objects.Resolve(name)
		entry, _ := m.Objects.Lookup(stash, path)
		if stashed, _ := m.Objects.Content(entry); stashed != nil && bytes.Equal(stashed, theirs) {
			return conflict.Sides{Mine: stash, Theirs: head}, true
		}
	}
	switch {
	case m.Rebasing():
		return conflict.Sides{Mine: recorded("rebase-merge/orig-head", "rebase-apply/orig-head"), Theirs: recorded("rebase-merge/onto", "rebase-apply/onto")}, true
	case len(merging) > 0:
		return conflict.Sides{Mine: head, Theirs: merging[0]}, false
	}
	return conflict.Sides{}, false
}
