// Package persona keeps track of which persona changes the owner has seen.
//
// It never asks how a file got into the folder. When a persona file is not as it
// was at the last look, the difference is held against the edits of the commits
// that came from elsewhere. If it shows a trace of one, the file awaits review
// until the owner accepts it. Otherwise it was written here, and needs none.
package persona

import (
	"cmp"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/policy"
)

// Ledger reads and moves the record of one repo.
type Ledger struct {
	*git.Repo
	// MadeElsewhere reports whether a commit says itself that this device did not make it.
	MadeElsewhere func(commit git.Object) (bool, error)
}

// Unreviewed is a persona file in the folder that the owner has not accepted.
type Unreviewed struct {
	git.Change
	// Commit is where the change came from, or "" if that is not known.
	Commit string
	// Fresh says that it came since the record was last updated.
	Fresh bool

	look *look
}

// ShowsIn reports whether another version of the file has an edit from elsewhere that is not accepted.
func (u Unreviewed) ShowsIn(version git.Entry) bool {
	f := u.look.files[u.Path]
	return version != f.accepted && (u.look.origin(u.Path, f.accepted, version) != "" || slices.Contains(f.passed, version))
}

// An Update says what a caller knows, and wants of the record.
type Update struct {
	// Dirty are the paths at which the folder may differ from HEAD. One that is left out is judged later.
	Dirty []string
	// Accept picks the files that the owner accepts as they are. It may be nil.
	Accept func(Unreviewed) bool
	// Sent are commits that are being pushed. Afterwards they would look like fetched ones.
	Sent []string
	// Lazy spares the work while no persona file has changed.
	Lazy bool
	// DryRun leaves the record as it is.
	DryRun bool
}

// Update brings the record up to the folder, and lists what still awaits the owner.
// Hooks hold no lock, so it starts over if another process moves the record meanwhile.
func (l Ledger) Update(rules *policy.Policy, u Update) (unreviewed []Unreviewed, err error) {
	const attempts = 5
	for attempt := range attempts {
		time.Sleep(time.Duration(attempt) * 20 * time.Millisecond)
		if unreviewed, err = l.update(rules, u); !git.IsBusy(err) {
			break
		}
	}
	return unreviewed, err
}

func (l Ledger) update(rules *policy.Policy, u Update) ([]Unreviewed, error) {
	look, err := l.lookAtFolder(rules, u.Dirty)
	if err != nil || u.Lazy && look.isIdle() {
		return nil, err
	}
	if err := look.judgeAll(); err != nil {
		return nil, err
	}
	if u.DryRun {
		return look.unreviewed(), look.err
	}
	rest := slices.DeleteFunc(look.unreviewed(), func(change Unreviewed) bool {
		accepted := u.Accept != nil && u.Accept(change)
		if accepted {
			look.files[change.Path].accept()
			look.files[change.Path].byOwner = true
		}
		return accepted
	})
	return rest, look.store(u.Sent)
}

// Pending is empty unless the folder's version of a file that steers the guards
// awaits review. Then it is the accepted version, and each that has passed since.
func (l Ledger) Pending(path string) (earlier []git.Entry, err error) {
	look, err := l.newLook(policy.Default())
	if err == nil {
		err = look.add([]string{path})
	}
	if err != nil || look.files[path] == nil {
		return nil, err
	}
	if err := cmp.Or(look.gatherEdits(), look.judge()); err != nil || !look.files[path].awaitsReview() {
		return nil, err
	}
	return append([]git.Entry{look.files[path].accepted}, look.files[path].passed...), nil
}

// AcceptAll records commit, which may be "", and all its history as seen.
func (l Ledger) AcceptAll(commit string) error {
	r, err := l.load()
	if err != nil {
		return err
	}
	return l.UpdateRefs(git.RefUpdate{Ref: AcceptedRef, From: r.accepted, To: commit},
		git.RefUpdate{Ref: SeenRef, From: r.seen}, git.RefUpdate{Ref: approvedRef, From: r.approved})
}

// Approve accepts the files of an incoming commit before they reach the folder.
func (l Ledger) Approve(commit string) error {
	r, err := l.load()
	if err != nil {
		return err
	}
	return l.UpdateRefs(git.RefUpdate{Ref: approvedRef, From: r.approved, To: commit})
}

// IsApproved reports whether the owner accepted a version before it arrived.
func (l Ledger) IsApproved(path string, version git.Entry) (bool, error) {
	approved, err := l.Objects.Resolve(approvedRef)
	if err != nil || approved == "" {
		return false, err
	}
	entry, err := l.Objects.Lookup(approved, path)
	return entry == version, err
}

// Filter keeps the changes to persona files, and to notes that are pinned before or after.
func (l Ledger) Filter(rules *policy.Policy, changes []git.Change) (kept []git.Change, err error) {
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
	err = l.Objects.ReadEach(ids, git.NoLimit, func(i int, blob git.Object) error {
		owner := owners[i]
		isPersona[owner] = isPersona[owner] || rules.IsPersona(changes[owner].Path, blob.Data)
		return nil
	})
	for i, change := range changes {
		if isPersona[i] {
			kept = append(kept, change)
		}
	}
	return kept, err
}
