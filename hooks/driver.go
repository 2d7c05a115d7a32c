package hooks

import (
	"bytes"
	"cmp"
	"errors"
	"os"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/rival"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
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
		if rules.IsData(files.Path) && sides.Mine != "" && sides.Theirs != "" {
			return mergeData(m, files, sides, base, mine, remote)
		}
		result := memory.MergeFile(rules, files.Path, base, ours, theirs)
		switch {
		case result.Stop != "":
		case result.MineLost || result.TheirsLost: // only the commits tell which value is the later, so sync decides
			result.Stop = "the two sides gave the same key different values"
		case swapped && sides.Mine != m.Rebase().From: // no hook follows the return of a stash, so the next sync tells of its rivals
			rivals := arrival.RivalWarnings(rival.Find(files.Path, base, ours, theirs, result.Text))
			return errors.Join(os.WriteFile(files.Ours, result.Text, 0o600), conflict.KeepNotices(m, rivals))
		default:
			return os.WriteFile(files.Ours, result.Text, 0o600)
		}
		if err := os.WriteFile(files.Ours, mine, 0o600); err != nil {
			return err
		}
		return fault.Decide("conflict", files.Path+": "+result.Stop).
			Reassure("the file holds this device's text, and the remote's is safe").
			Hint("git memory review", conflict.ResolveHint(files.Path))
	})
}

func mergeData(m *memory.Memory, files MergeFiles, sides conflict.Commits, base, mine, theirs []byte) error {
	text, notices, err := sides.MergeData(m, files.Path, base, mine, theirs)
	if err != nil {
		return err
	}
	if head, _ := m.Head(); len(notices) > 0 && sides.Mine != head { // a rebase or a stash lets go of this device's commit
		if _, err := m.Keep("pull", sides.Mine); err != nil {
			return err
		}
		if err := conflict.KeepNotices(m, notices); err != nil {
			return err
		}
	}
	return warn(notices, os.WriteFile(files.Ours, text, 0o600))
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
	base, errBase := os.ReadFile(f.Base)
	ours, errOurs := os.ReadFile(f.Ours)
	theirs, errTheirs := os.ReadFile(f.Theirs)
	return base, ours, theirs, cmp.Or(errBase, errOurs, errTheirs)
}

// sidesOfMerge finds the commits that git is merging, as far as it tells. swapped
// says that git's "theirs" is this device: in a rebase, and when a stash comes back.
func sidesOfMerge(m *memory.Memory, path string, theirs []byte) (sides conflict.Commits, swapped bool) {
	head, _ := m.Head()
	merging := git.HeadsOfRunningMerge()
	stashes := []string{m.Autostash()}
	if len(merging) == 0 && !m.Rebasing() {
		stashes = append(stashes, "refs/stash")
	}
	for _, name := range stashes {
		stash, _ := m.Objects.Resolve(name)
		if stashed, _ := m.Objects.ContentAt(stash, path); stashed != nil && bytes.Equal(stashed, theirs) {
			return conflict.Commits{Mine: stash, Theirs: head}, true
		}
	}
	switch {
	case m.Rebasing():
		return conflict.Commits{Mine: m.Rebase().From, Theirs: m.Rebase().Onto}, true
	case len(merging) > 0:
		return conflict.Commits{Mine: head, Theirs: merging[0]}, false
	}
	return conflict.Commits{}, false
}
