package arrival

import (
	"cmp"
	"slices"
	"sync"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/rival"
)

// A mergedNote is one that both sides of a merge had changed.
type mergedNote struct {
	path string
	git.Sides
}

// noticeRivals reports the lines that seem to disagree. A sync can merge more than
// once, so the rivals of an earlier call are found again, at their present lines.
func (r *Report) noticeRivals(m *memory.Memory, mine, theirs string, changes []git.Change) error {
	head, err := m.Head()
	if err == nil && theirs != "" && theirs != head { // a fast-forward merges nothing
		err = r.addMerged(m, mine, theirs, head, changes)
	}
	if err != nil || len(r.merged) == 0 {
		return err
	}
	pairs := []rival.Pair{}
	for _, note := range r.merged {
		text, errText := m.Objects.ContentAt(head, note.path)
		base, myText, theirText, err := m.Objects.Texts(note.Sides)
		if err := cmp.Or(errText, err); err != nil {
			return err
		}
		pairs = append(pairs, rival.Find(note.path, base, myText, theirText, text)...)
	}
	for _, outdated := range RivalWarnings(r.Rivals) {
		delete(r.warned, outdated)
	}
	r.Warnings = slices.DeleteFunc(r.Warnings, func(warning string) bool { return !r.warned[warning] })
	r.Rivals = pairs
	r.Warn(RivalWarnings(pairs)...)
	return nil
}

// RivalWarnings puts into words the rivals in a memory's notes.
func RivalWarnings(pairs []rival.Pair) []string { return rival.Warnings(pairs, "git memory sync") }

// addMerged notes the files in which HEAD differs from both sides.
func (r *Report) addMerged(m *memory.Memory, mine, theirs, head string, changes []git.Change) error {
	fromTheirs, err := m.Diff(theirs, head)
	theirVersions := git.Versions(fromTheirs, git.Before)
	mergeBase := sync.OnceValues(func() (string, error) { return m.MergeBase(mine, theirs) }) // it can take a process
	for _, change := range changes {
		their := theirVersions[change.Path]
		if !rival.Reads(change.Path) || !change.Old.IsFile() || !their.IsFile() {
			continue
		}
		base, errBase := mergeBase()
		shared, errShared := m.Objects.Lookup(base, change.Path)
		if err := cmp.Or(errBase, errShared); err != nil {
			return err
		}
		r.merged = append(r.merged, mergedNote{change.Path, git.Sides{Base: shared, Mine: change.Old, Theirs: their}})
	}
	return err
}
