package setup

import (
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// findSparePolicy notes a policy file that init wrote and nobody has edited or
// committed. That is no work of this device's, so the remote's takes its place.
func (j *joiner) findSparePolicy(f *syncer.Folder) error {
	if text, _ := os.ReadFile(j.Path(policy.File)); string(text) != policy.Template && string(text) != j.firstPolicy() {
		return nil
	}
	ours, err := j.Objects.Lookup(j.head, policy.File)
	if err != nil {
		return err
	}
	theirs, err := j.Objects.Lookup(j.incoming.Tip, policy.File)
	if j.sparePolicy = !ours.Exists() && theirs.Exists(); j.sparePolicy {
		f.Changed = slices.DeleteFunc(f.Changed, func(path string) bool { return path == policy.File })
	}
	return err
}

// judgeHarnessFiles refuses a memory that tracks one of the harness's private
// files. Git would replace this device's, and then send what the harness writes there.
func (j *joiner) judgeHarnessFiles() error {
	if j.keeper == nil {
		return nil
	}
	tree, err := j.Diff("", j.incoming.Tip)
	if err != nil {
		return err
	}
	never, private := j.keeper.Never(), j.keeper.Private()
	var clashes []string
	for _, path := range git.Paths(tree) {
		if never.IsPrivate(path) {
			clashes = append(clashes, path)
		} else if private.IsPrivate(path) && files.Has(j.Path(path)) {
			if ours, err := j.Objects.Lookup(j.head, path); err != nil {
				return err
			} else if !ours.Exists() {
				clashes = append(clashes, path)
			}
		}
	}
	if len(clashes) == 0 {
		return nil
	}
	refusal := j.tracksPrivate("that memory", clashes)
	if j.keeper.IsProfile() {
		refusal = refusal.Hint("git memory -C FOLDER join " + term.ShellQuote(remote.Shown(j.source)) + "  # if it is a memory of notes, and no profile of " + j.keeper.Title)
	}
	return refusal.Hint("git rm --cached -- " + term.ShellQuote(clashes[0]) + "  # on a device that has the memory; list it as private there, sync, and join again")
}

// judgeUnasked honours a memory's own wish that no persona of it arrives unseen.
func (j *joiner) judgeUnasked() error {
	if !j.Unasked {
		return nil
	}
	text, err := j.Objects.ContentAt(j.incoming.Tip, policy.File)
	if rules, unreadable := policy.Parse(text); err != nil || unreadable == nil && !rules.Hold {
		return err
	}
	return fault.Decide("needs_yes", "the policy of this memory holds back its persona, so it does not attach by itself").
		Reassure("nothing has reached this device").Hint("git memory join --all  # only with the owner's yes")
}
