package backups

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/when"
	"github.com/git-memory/git-memory/internal/worktree"
)

// Drop removes the backup with a name, those made up to the end of a date, or "all".
// Without yes it only says what that would lose.
func Drop(m *memory.Memory, which string, yes bool) (*Result, error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	all, err := read(m)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	if result.Backups, err = choose(all, which); err != nil {
		return nil, err
	} else if len(result.Backups) == 0 {
		return result, nil
	}
	folder, err := compare(m, result.Backups)
	if err != nil {
		return nil, err
	}
	var deletions []git.RefUpdate
	for i, b := range result.Backups {
		if result.Backups[i].Lost, err = b.onlyHere(m, folder); err != nil {
			return nil, err
		}
		deletions = append(deletions, git.Deletions(b.refs)...)
	}
	if !yes {
		return result, fault.Decide("needs_yes", "dropping "+term.Count(len(result.Backups), "backup")+" cannot be taken back, so it needs the owner's yes").
			Reassure("nothing was dropped").Hint("git memory backups --drop " + term.ShellQuote(which) + " --yes")
	}
	err = m.UpdateRefs(deletions...)
	result.Dropped = err == nil
	return result, err
}

func choose(all []Backup, which string) ([]Backup, error) {
	if i := slices.IndexFunc(all, func(b Backup) bool { return b.Name == which || b.Ref == which }); i >= 0 {
		return all[i : i+1], nil
	} else if which == "all" {
		return all, nil
	}
	span, isDate := when.ParsePoint(which, time.Now())
	if !isDate {
		return nil, fault.Usage("bad_revision", "there is no backup "+which+", and it is no date such as 2026-03-10 or \"30 days ago\"").
			Reassure("nothing was dropped").Hint("git memory backups")
	}
	return slices.DeleteFunc(all, func(b Backup) bool { return b.Time.IsZero() || !b.Time.Before(span.To) }), nil
}

// onlyHere names the files of which the backup has a version that is neither in the folder, nor has been committed since.
func (b Backup) onlyHere(m *memory.Memory, folder string) ([]string, error) {
	tips, head := slices.Collect(maps.Values(b.refs)), []string{"HEAD"}
	own, errOwn := m.Commits(tips, head)
	later, errLater := m.Commits(head, tips)
	held, errHeld := m.ChangesOf(own)
	since, errSince := m.ChangesOf(later)
	present, errPresent := m.Diff("", folder)
	if err := cmp.Or(errOwn, errLater, errHeld, errSince, errPresent); err != nil {
		return nil, err
	}
	elsewhere, lost := map[string]bool{"": true}, map[string]bool{}
	for _, change := range slices.Concat(since, present) {
		elsewhere[change.Old.ID], elsewhere[change.New.ID] = true, true
	}
	for _, change := range held {
		if !elsewhere[change.New.ID] {
			lost[secrets.Printable(change.Path)] = true
		}
	}
	return slices.Sorted(maps.Keys(lost)), nil
}
