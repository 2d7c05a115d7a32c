package persona

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/policy"
)

// Unreviewed lists the persona changes in HEAD that the owner has not accepted.
func (l Ledger) Unreviewed(rules *policy.Policy) ([]git.Change, error) {
	_, _, pending, err := l.review(rules)
	return pending, err
}

func (l Ledger) review(rules *policy.Policy) (head string, rec record, pending []git.Change, err error) {
	if head, err = l.Objects.Resolve("HEAD"); err != nil || head == "" {
		return "", rec, nil, err
	}
	if rec, err = l.load(); err == nil {
		pending, err = l.differences(rec, head)
	}
	if err == nil {
		pending, err = l.Filter(rules, pending)
	}
	if err == nil {
		pending, err = l.withPassed(rules, rec, head, pending)
	}
	if err == nil {
		pending, err = l.WithoutApproved(pending)
	}
	slices.SortFunc(pending, func(a, b git.Change) int { return strings.Compare(a.Path, b.Path) })
	return head, rec, pending, err
}

// differences compares the record, local edits included, with head.
func (l Ledger) differences(rec record, head string) ([]git.Change, error) {
	changes, err := l.Repo.Diff(rec.base, head)
	if err != nil {
		return nil, err
	}
	current := make(map[string]git.Entry, len(changes))
	changes = slices.DeleteFunc(changes, func(change git.Change) bool {
		current[change.Path] = change.New
		_, edited := rec.edits[change.Path]
		return edited
	})
	for path, edit := range rec.edits {
		entry, differs := current[path]
		if !differs {
			if entry, err = l.Objects.Lookup(head, path); err != nil {
				return nil, err
			}
		}
		if entry != edit {
			changes = append(changes, git.Change{Path: path, Old: edit, New: entry})
		}
	}
	return changes, nil
}

// Settle moves the record up to HEAD, accepting the paths that accept picks
// (none when it is nil), and returns the changes that still await review.
func (l Ledger) Settle(rules *policy.Policy, accept func(path string) bool) ([]git.Change, error) {
	head, rec, pending, err := l.review(rules)
	if err != nil || head == "" {
		return nil, err
	}
	if accept != nil {
		pending = slices.DeleteFunc(pending, func(change git.Change) bool { return accept(change.Path) })
	}
	return pending, l.store(head, rec, pending)
}

// AcceptAll records commit, which may be "", as seen in full.
func (l Ledger) AcceptAll(commit string) error {
	return l.Repo.SetRefs(map[string]string{AcceptedRef: commit, approvedRef: "", UnmergedRef: ""})
}

// pendingRecord is head with each pending file as it was last accepted.
func (l Ledger) pendingRecord(head string, rec record, pending []git.Change) (commit string, err error) {
	earlier, kept := make(map[string]git.Entry, len(pending)), passed{}
	for _, change := range pending {
		if earlier[change.Path], err = l.accepted(rec, change.Path); err != nil {
			return "", err
		}
		kept[change.Path] = rec.passed[change.Path]
	}
	tree, err := l.Repo.EditTree(head, earlier)
	if err != nil {
		return "", err
	}
	return l.commitRecord(tree, head, kept)
}

func (l Ledger) store(head string, rec record, pending []git.Change) (err error) {
	refs := map[string]string{AcceptedRef: head}
	if len(pending) > 0 {
		if refs[AcceptedRef], err = l.pendingRecord(head, rec, pending); err != nil {
			return err
		}
	}
	// Once merged these are spent: neither must cover a later return to that text.
	for _, ref := range []string{approvedRef, UnmergedRef} {
		commit, err := l.Objects.Resolve(ref)
		if err != nil {
			return err
		} else if commit == "" {
			continue
		}
		if merged, err := l.Repo.IsAncestor(commit, head); err != nil {
			return err
		} else if merged {
			refs[ref] = ""
		}
	}
	return l.Repo.SetRefs(refs)
}

// Approve accepts the files of an incoming commit before they are merged.
func (l Ledger) Approve(commit string) error { return l.Repo.SetRef(approvedRef, commit) }

// IsApproved reports whether the owner accepted the change before it arrived.
func (l Ledger) IsApproved(change git.Change) (bool, error) {
	approved, err := l.Objects.Resolve(approvedRef)
	if err != nil || approved == "" {
		return false, err
	}
	entry, err := l.Objects.Lookup(approved, change.Path)
	return entry == change.New, err
}

// WithoutApproved drops the changes that the owner accepted before they arrived.
func (l Ledger) WithoutApproved(changes []git.Change) ([]git.Change, error) {
	var rest []git.Change
	for _, change := range changes {
		if approved, err := l.IsApproved(change); err != nil {
			return nil, err
		} else if !approved {
			rest = append(rest, change)
		}
	}
	return rest, nil
}
