package rollback

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Two kinds of file go back in the folder and not in a commit: one that is ignored, and
// a backup's uncommitted text that the guard would refuse.

// readUnsaved finds the files that the target holds as they were on disk, if it is a backup.
func (p *plan) readUnsaved() error {
	changes, ignored, err := p.m.UncommittedIn(p.target)
	changes = slices.DeleteFunc(changes, func(change git.Change) bool { return !change.New.Exists() })
	if err != nil || len(changes) == 0 {
		return err
	}
	for _, change := range changes {
		p.unsaved[change.Path], p.wasIgnored[change.Path] = change, memory.IsWithin(change.Path, ignored)
	}
	// A backup that an earlier release made does not name them.
	then, errThen := p.ignoredThen(git.Paths(changes))
	now, errNow := p.m.MatchIgnored(then)
	for _, file := range then {
		// One that is tracked in spite of a rule has never been kept from a commit.
		p.wasIgnored[file] = p.wasIgnored[file] || !p.unsaved[file].Old.Exists() || !slices.Contains(now, file)
	}
	return cmp.Or(errThen, errNow)
}

// ignoredThen lists, sorted, those of the files that the target's ignore rules match.
func (p *plan) ignoredThen(paths []string) ([]string, error) {
	tree, err := p.m.Diff("", p.target)
	if err != nil {
		return nil, err
	}
	return p.m.IgnoredBy(git.Versions(tree, git.After), paths)
}

// findIgnored marks the files that are this device's own. One that was committed in spite of
// an ignore rule is not, unless this device has a file of its own there.
func (p *plan) findIgnored() error {
	var untracked []string
	for file, wanted := range p.wanted {
		if p.ignored[file] = p.guard.Local.Has(file); wanted.Exists() && !p.committed[file].Exists() {
			untracked = append(untracked, file)
		}
	}
	now, err := p.m.MatchIgnored(untracked)
	if err != nil || len(now) == 0 {
		return err
	}
	then, err := p.ignoredThen(now)
	for _, file := range now {
		if _, forced := slices.BinarySearch(then, file); !forced || p.wasIgnored[file] || files.Has(p.m.Path(file)) {
			p.ignored[file] = true
		}
	}
	return err
}

// oldName is the file in the target from which a file gets its text.
func (p *plan) oldName(file string) string { return cmp.Or(p.oldNames[file], file) }

// returnsUnsaved reports whether a file gets uncommitted text back, which stays uncommitted.
func (p *plan) returnsUnsaved(file string) bool {
	_, isUnsaved := p.unsaved[p.oldName(file)]
	_, staysOut := p.instead[file]
	return isUnsaved && staysOut
}

// keepOutOfCommit fills in instead.
func (p *plan) keepOutOfCommit() error {
	var unsaved, lastCommitted []git.Change
	for _, file := range slices.Sorted(maps.Keys(p.wanted)) {
		then, isUnsaved := p.unsaved[p.oldName(file)]
		switch {
		case p.ignored[file]:
			p.instead[file] = p.committed[file]
		case p.wasIgnored[then.Path]:
			name := secrets.Printable(file)
			return fault.Refused("private_path", "that backup's text was ignored then, and would now sync in "+name).Reassure("nothing was changed").
				Hint("git memory ignore " + term.PathArgument(name) + "  # keeps it on this device; then run this again")
		case isUnsaved:
			unsaved = append(unsaved, git.Change{Path: file, Old: p.committed[file], New: p.wanted[file]})
			lastCommitted = append(lastCommitted, git.Change{Path: file, Old: p.committed[file], New: then.Old})
		}
	}
	refused, err := p.guard.Unrestorable(unsaved)
	if err != nil || len(refused) == 0 {
		return err
	}
	if p.entry != nil { // its files go together, since text may have moved between them
		maps.Copy(p.instead, p.committed)
		return nil
	}
	lastCommitted = slices.DeleteFunc(lastCommitted, func(change git.Change) bool { return !slices.Contains(refused, change.Path) })
	refused, err = p.guard.Unrestorable(lastCommitted)
	for _, change := range lastCommitted {
		if p.instead[change.Path] = change.New; slices.Contains(refused, change.Path) {
			p.instead[change.Path] = change.Old
		}
	}
	return err
}

// uncommittedWarnings name each file that changes in the folder only.
func (p *plan) uncommittedWarnings() (warnings []string) {
	for _, edit := range p.edits {
		switch name := secrets.Printable(edit.Path); {
		case p.ignored[edit.Path]:
			warnings = append(warnings, name+" is ignored, so only this device's copy goes back")
		case p.returnsUnsaved(edit.Path):
			warnings = append(warnings, name+" goes back uncommitted, as it was then, since it holds a secret or is otherwise unfit to commit")
		}
	}
	return warnings
}
