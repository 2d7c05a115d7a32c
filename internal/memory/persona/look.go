package persona

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/policy"
)

// A look compares the persona in the folder with the record.
type look struct {
	Ledger
	record
	rules *policy.Policy
	head  string
	files map[string]*file // the persona files that differ anywhere
	lag   int              // how many files HEAD has changed since the record was stored

	edits  []edit
	inHead map[string]bool // the commits that HEAD has gained since the last search
	gone   map[string]bool
	texts  map[string]text
	err    error // the first failure to read a text
}

// A file is one persona file, in the versions that matter.
type file struct {
	accepted, seen, committed, now git.Entry
	// passed were in effect unaccepted until others arrived. A change and its reversal
	// cancel out in a diff, but the agent has acted on the change.
	passed []git.Entry
	// fresh says that it has just arrived, and byOwner that the owner has just accepted it.
	fresh, byOwner bool
}

func (f *file) awaitsReview() bool { return f.accepted != f.seen || len(f.passed) > 0 }

func (f *file) accept() { f.accepted, f.seen, f.passed = f.now, f.now, nil }

func (l Ledger) newLook(rules *policy.Policy) (k *look, err error) {
	k = &look{Ledger: l, rules: rules, files: map[string]*file{}, texts: map[string]text{}, inHead: map[string]bool{}, gone: map[string]bool{}}
	if k.record, err = l.load(); err == nil {
		k.head, err = l.Objects.Resolve("HEAD")
	}
	return k, err
}

func (l Ledger) lookAtFolder(rules *policy.Policy, dirty []string) (*look, error) {
	k, err := l.newLook(rules)
	if err != nil {
		return nil, err
	}
	committed, errCommitted := l.Diff(k.seenTree, k.head)
	awaited, errAwaited := l.Diff(k.accepted, k.seenTree)
	if err := cmp.Or(errCommitted, errAwaited); err != nil {
		return nil, err
	}
	k.lag = len(committed)
	changes, paths := slices.Concat(committed, awaited), slices.Collect(maps.Keys(k.passed))
	for _, path := range dirty {
		version, err := l.Objects.Lookup(k.head, path)
		if err != nil {
			return nil, err
		}
		if changes = append(changes, git.Change{Path: path, Old: version}); policy.IsNote(path) && k.isReadable(path) {
			if content, _ := os.ReadFile(k.Path(path)); rules.IsPersona(path, content) {
				paths = append(paths, path)
			}
		}
	}
	if changes, err = l.Filter(rules, changes); err != nil {
		return nil, err
	}
	return k, k.add(append(paths, git.Paths(changes)...))
}

// isReadable leaves out what the guard refuses for its size.
func (k *look) isReadable(path string) bool {
	info, err := os.Lstat(k.Path(path))
	return err != nil || info.Size() <= k.rules.Limits.FileBytes && info.Mode().Type()&^(fs.ModeSymlink|fs.ModeDir) == 0
}

// add takes in those of the persona files at paths that differ anywhere.
func (k *look) add(paths []string) error {
	var uncommitted []string
	for _, path := range paths {
		if k.files[path] != nil {
			continue
		}
		accepted, errAccepted := k.Objects.Lookup(k.accepted, path)
		seen, errSeen := k.Objects.Lookup(k.seenTree, path)
		committed, errCommitted := k.Objects.Lookup(k.head, path)
		if err := cmp.Or(errAccepted, errSeen, errCommitted); err != nil {
			return err
		}
		k.files[path] = &file{accepted: accepted, seen: seen, committed: committed, now: committed, passed: k.passed[path]}
		if k.Root != "" && k.isReadable(path) {
			if same, err := k.FolderHas(path, committed); err == nil && (!same || k.ModeOnDisk(path, committed) != committed.Mode) {
				uncommitted = append(uncommitted, path)
			}
		}
	}
	stored, err := k.StoreFiles(uncommitted...)
	for path, now := range stored {
		if f := k.files[path]; now.IsFile() {
			now.Mode = k.ModeOnDisk(path, git.Entry{Mode: cmp.Or(f.committed.Mode, now.Mode)})
		}
		k.files[path].now = now
	}
	maps.DeleteFunc(k.files, func(_ string, f *file) bool { return !f.awaitsReview() && f.now == f.seen && f.now == f.committed })
	return err
}

// isIdle reports whether the record can stay as it is. Each look reads the notes
// that have changed since it was stored, so it may not fall far behind.
func (k *look) isIdle() bool {
	const mostLag = 16
	for _, f := range k.files {
		if f.now != f.seen {
			return false
		}
	}
	return k.lag <= mostLag
}

// judgeAll also looks at each file that was edited elsewhere, since git's status passes over an ignored one.
func (k *look) judgeAll() error {
	if err := k.gatherEdits(); err != nil {
		return err
	}
	edited := map[string]bool{}
	for _, e := range k.edits {
		if e.isPersona {
			edited[e.Path] = true
		}
	}
	return cmp.Or(k.add(slices.Collect(maps.Keys(edited))), k.judge())
}

// judge decides, of each file that has changed since the last look, where the change is from.
func (k *look) judge() error {
	for path, f := range k.files {
		if f.now == f.seen {
			continue
		}
		approved, errApproved := k.IsApproved(path, f.now)
		lastCommitted, errLast := k.Objects.Lookup(k.lastHead, path)
		if err := cmp.Or(errApproved, errLast); err != nil {
			return err
		}
		// An edit made here since may hide the change, so what HEAD has gained counts too.
		arrived := k.origin(path, f.seen, f.now) != "" || f.now != f.accepted && (k.cameWithHead(path, f.seen) ||
			f.committed != lastCommitted && k.origin(path, f.seen, f.committed) != "")
		turnedDown := f.now == f.accepted || f.committed == f.accepted && f.committed != lastCommitted && k.origin(path, f.accepted, f.now) == ""
		switch awaited := f.awaitsReview(); {
		case !awaited && (approved || !arrived), !arrived && turnedDown:
			f.accept()
		case arrived && awaited && !slices.Contains(f.passed, f.seen):
			f.passed = append(f.passed, f.seen)
		}
		f.seen, f.fresh = f.now, arrived
	}
	return k.err
}

func (k *look) unreviewed() (list []Unreviewed) {
	for _, path := range slices.Sorted(maps.Keys(k.files)) {
		f := k.files[path]
		if !f.awaitsReview() {
			continue
		}
		change := git.Change{Path: path, Old: f.accepted, New: f.now}
		for _, version := range slices.Backward(f.passed) { // against the accepted version, a change that was taken back is no change
			if shown, _ := k.Filter(k.rules, []git.Change{change}); change.Old == change.New || len(shown) == 0 {
				change.Old = version
			}
		}
		list = append(list, Unreviewed{change, k.origin(path, change.Old, change.New), f.fresh, k})
	}
	return list
}
