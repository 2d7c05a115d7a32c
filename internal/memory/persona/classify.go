package persona

import (
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/policy"
)

// Filter keeps the changes to persona files, and to notes that are pinned
// before or after.
func (l Ledger) Filter(rules *policy.Policy, changes []git.Change) ([]git.Change, error) {
	isPersona := make([]bool, len(changes))
	var ids []string
	var owners []int
	for i, change := range changes {
		if isPersona[i] = rules.IsPersona(change.Path); isPersona[i] || !policy.IsNote(change.Path) {
			continue
		}
		for _, version := range []git.Entry{change.Old, change.New} {
			if version.IsBlob() {
				ids, owners = append(ids, version.ID), append(owners, i)
			}
		}
	}
	err := l.Objects.ReadEach(ids, git.NoLimit, func(i int, blob git.Object) error {
		owner := owners[i]
		isPersona[owner] = isPersona[owner] || rules.IsPersona(changes[owner].Path, blob.Data)
		return nil
	})
	var kept []git.Change
	for i, change := range changes {
		if isPersona[i] {
			kept = append(kept, change)
		}
	}
	return kept, err
}

// Dispute is a persona file that two sides changed in different ways.
type Dispute struct {
	Path               string
	Base, Ours, Theirs git.Entry
}

// Disputes compares two commits with their merge base. It looks at paths, not
// at a merge's result, so no strategy, rename or deletion hides a change.
func (l Ledger) Disputes(rules *policy.Policy, ours, theirs string) ([]Dispute, error) {
	base, err := l.Repo.MergeBase(ours, theirs)
	if err != nil || base == ours || base == theirs {
		return nil, err
	}
	ourChanges, err := l.Repo.Diff(base, ours)
	if err != nil {
		return nil, err
	}
	theirChanges, err := l.Repo.Diff(base, theirs)
	if err != nil {
		return nil, err
	}
	theirVersions := make(map[string]git.Entry, len(theirChanges))
	for _, change := range theirChanges {
		theirVersions[change.Path] = change.New
	}
	var disputes []Dispute
	for _, change := range ourChanges {
		their, changed := theirVersions[change.Path]
		if !changed || their.ID == change.New.ID {
			continue
		}
		persona, err := l.Filter(rules, []git.Change{change, {Path: change.Path, New: their}})
		if err != nil {
			return nil, err
		}
		if len(persona) > 0 {
			disputes = append(disputes, Dispute{change.Path, change.Old, change.New, their})
		}
	}
	return disputes, nil
}
