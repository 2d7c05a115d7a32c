package persona

import (
	"cmp"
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

	edits []edit
	texts map[string]text
	err   error // the first failure to read a text
}

// A file is one persona file, in the versions that matter.
type file struct {
	accepted, seen, committed, now git.Entry
	// passed were in effect unaccepted until others arrived. A change and its reversal
	// cancel out in a diff, but the agent has acted on the change.
	passed []git.Entry
	fresh  bool
}

func (f *file) awaitsReview() bool { return f.accepted != f.seen || len(f.passed) > 0 }

func (f *file) accept() { f.accepted, f.seen, f.passed = f.now, f.now, nil }

func (l Ledger) newLook(rules *policy.Policy) (k *look, err error) {
	k = &look{Ledger: l, rules: rules, files: map[string]*file{}, texts: map[string]text{}}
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
	paths := slices.AppendSeq(slices.Concat(dirty, git.Paths(committed), git.Paths(awaited)), maps.Keys(k.passed))
	return k, k.add(slices.Compact(slices.Sorted(slices.Values(paths))))
}

// add takes in those of paths that are persona in any of their versions.
func (k *look) add(paths []string) error {
	var uncommitted []string
	for _, path := range paths {
		f, err := k.readFile(path)
		if err != nil {
			return err
		} else if f == nil {
			continue
		}
		if k.Root != "" {
			// What cannot be read is not in effect, and the guard refuses what is too large.
			info, _ := os.Lstat(k.Path(path))
			if info == nil || info.Size() <= k.rules.Limits.FileBytes {
				if same, err := k.FolderHas(path, f.committed); err == nil && !same {
					uncommitted = append(uncommitted, path)
				}
			}
		}
		k.files[path] = f
	}
	stored, err := k.StoreFiles(uncommitted...)
	for path, now := range stored {
		if f := k.files[path]; now.IsFile() && f.seen.IsFile() {
			now.Mode = f.seen.Mode
		}
		k.files[path].now = now
	}
	maps.DeleteFunc(k.files, func(_ string, f *file) bool { return !f.awaitsReview() && f.now == f.seen && f.now == f.committed })
	return err
}

// readFile returns nil for a file that is no persona.
func (k *look) readFile(path string) (*file, error) {
	named := k.rules.IsPersona(path)
	if !named && !policy.IsNote(path) {
		return nil, nil
	}
	accepted, errAccepted := k.Objects.Lookup(k.accepted, path)
	seen, errSeen := k.Objects.Lookup(k.seenTree, path)
	committed, errCommitted := k.Objects.Lookup(k.head, path)
	f := &file{accepted: accepted, seen: seen, committed: committed, now: committed, passed: k.passed[path]}
	if err := cmp.Or(errAccepted, errSeen, errCommitted); err != nil || named || len(f.passed) > 0 {
		return f, err
	}
	if info, err := os.Lstat(k.Path(path)); err == nil && info.Mode().IsRegular() && info.Size() <= k.rules.Limits.FileBytes {
		if content, _ := os.ReadFile(k.Path(path)); k.rules.IsPersona(path, content) {
			return f, nil
		}
	}
	for _, version := range slices.Compact([]git.Entry{accepted, seen, committed}) {
		if content, err := k.Objects.Content(version); err != nil || k.rules.IsPersona(path, content) {
			return f, err
		}
	}
	return nil, nil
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

// judge decides, of each file that has changed since the last look, where the change is from.
func (k *look) judge() error {
	if err := k.gatherEdits(); err != nil {
		return err
	}
	for path, f := range k.files {
		if f.now == f.seen {
			continue
		}
		approved, err := k.IsApproved(path, f.now)
		if err != nil {
			return err
		}
		_, arrived := k.origin(path, f.seen, f.now)
		switch awaited := f.awaitsReview(); {
		case !awaited && (approved || !arrived), !arrived && f.now == f.accepted: // the last: it was turned down here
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
		for _, version := range slices.Backward(f.passed) { // a change that was taken back shows only against one of these
			if shown, _ := k.Filter(k.rules, []git.Change{change}); change.Old == change.New || len(shown) == 0 {
				change.Old = version
			}
		}
		commit, _ := k.origin(path, change.Old, change.New)
		list = append(list, Unreviewed{change, commit, f.fresh, k})
	}
	return list
}
