package persona

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
)

// An edit is what a commit from elsewhere did to one file.
type edit struct {
	git.Change
	commit string
	// isPersona is false for an edit to any other file, which matters only if that was renamed here.
	isPersona bool
	// recorded says that an earlier look found it, and old that many to the same file have followed.
	recorded, old bool
}

// gatherEdits adds to the recorded edits those of the commits that have not been searched.
func (k *look) gatherEdits() error {
	commits, tips, err := k.commitsFromElsewhere()
	if err != nil {
		return err
	}
	k.edits = parseEdits(k.editLines)
	origins := map[git.Change]string{}
	for _, e := range k.edits {
		origins[e.Change] = e.commit
	}
	var changes []git.Change
	note := func(commit string, change git.Change) {
		if origins[change] == "" {
			origins[change], changes = commit, append(changes, change)
		}
	}
	slices.Reverse(commits)
	if err := k.EachChange(commits, note); err != nil {
		return err
	}
	// A merge can take a change back with no edit of its own, and a shallow history hides its edits.
	for _, tip := range tips {
		for _, searched := range k.searched {
			base, errBase := k.MergeBase(searched, tip)
			if base == "" && k.IsShallow() {
				base = searched
			}
			whole, errWhole := k.Diff(cmp.Or(base, tip), tip)
			for _, change := range whole {
				note(tip, change)
			}
			if err := cmp.Or(errBase, errWhole); err != nil {
				return err
			}
		}
	}
	persona, err := k.Filter(k.rules, changes)
	isPersona := git.Versions(persona, git.After)
	for _, change := range changes {
		_, found := isPersona[change.Path]
		k.edits = append(k.edits, edit{Change: change, commit: origins[change], isPersona: found})
	}
	return err
}

// commitsFromElsewhere are those that were fetched, and any other that says so itself,
// as after `git am`. The commits that this device pushed have been searched.
func (k *look) commitsFromElsewhere() (commits, tips []string, err error) {
	refs, err := k.Refs(append([]string{"refs/heads/", "refs/tags/"}, fetchedRefs...)...)
	fetched, local := k.FetchHeads(), []string{k.head}
	for ref, id := range refs {
		if strings.HasPrefix(ref, "refs/heads/") || strings.HasPrefix(ref, "refs/tags/") {
			local = append(local, id)
		} else {
			fetched = append(fetched, id)
		}
	}
	commits, errFetched := k.Commits(fetched, k.searched)
	others, errOthers := k.Commits(local, slices.Concat(k.searched, fetched))
	gained, errGained := k.Commits([]string{k.head}, k.searched)
	if err := cmp.Or(err, errFetched, errOthers, errGained); err != nil {
		return nil, nil, err
	}
	for _, commit := range gained {
		k.inHead[commit] = true
	}
	err = k.Objects.ReadEach(others, git.NoLimit, func(_ int, commit git.Object) error {
		elsewhere, err := k.MadeElsewhere(commit)
		if elsewhere {
			commits = append(commits, commit.ID)
		}
		return err
	})
	if err == nil && k.seen == "" && k.head != "" && len(commits) > 0 {
		commits, err = k.withoutOwn(commits)
	}
	tips = slices.Compact(slices.Sorted(slices.Values(append(fetched, local...))))
	return commits, slices.DeleteFunc(tips, func(tip string) bool { return !slices.Contains(commits, tip) }), err
}

// withoutOwn is for a record of an earlier release, which did not note what was pushed.
func (k *look) withoutOwn(commits []string) ([]string, error) {
	moves, err := k.Reflog()
	own := map[string]bool{}
	for _, move := range moves {
		own[move.ID] = own[move.ID] || move.Committed
	}
	return slices.DeleteFunc(commits, func(commit string) bool { return own[commit] }), err
}

// cameWithHead reports whether HEAD has gained an edit to the file that was not in it when it was last seen.
func (k *look) cameWithHead(path string, seen git.Entry) bool {
	return slices.ContainsFunc(k.edits, func(e edit) bool { return e.Path == path && e.isPersona && k.inHead[e.commit] && !k.isSpent(e, seen) })
}
