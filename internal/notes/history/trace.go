package history

import (
	"cmp"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/policy"
)

// A line without a marker has its id from its path and its words. So wherever the
// entry seems to begin, the trail asks what that commit reworded or moved to make it.

// trace adds the entry's earlier ids and files.
func (t *Trail) trace() error {
	asked := map[string]bool{}
	for known := 0; known < len(t.paths); {
		known = len(t.paths)
		commits, err := list(t.m, t.paths)
		if err != nil {
			return err
		}
		for _, c := range commits {
			if asked[c.ID] || len(c.Parents) == 0 {
				continue
			}
			if asked[c.ID], err = t.traceAt(c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Trail) traceAt(c git.Logged) (begins bool, err error) {
	e, found, err := t.At(c.ID)
	if err != nil || !found {
		return false, err
	}
	for _, parent := range c.Parents {
		if _, found, err := t.At(parent); err != nil || found {
			return false, err
		}
	}
	for _, parent := range c.Parents { // a merge may have blended two wordings
		changes, err := t.m.Diff(parent, c.ID)
		if err != nil {
			return false, err
		}
		var delta news.Delta
		for _, change := range slices.DeleteFunc(changes, func(change git.Change) bool { return !policy.IsNote(change.Path) }) {
			before, errBefore := contentOf(t.m.Objects, change.Old)
			after, errAfter := contentOf(t.m.Objects, change.New)
			if err := cmp.Or(errBefore, errAfter); err != nil {
				return false, err
			}
			delta.Add(noteOf(change.Path, before), noteOf(change.Path, after))
		}
		t.addOrigin(delta, e.ID)
	}
	return true, nil
}

// traceUncommitted leads from a wording that is only in the folder to the one that was committed.
func (t *Trail) traceUncommitted(head string, current []string) error {
	if _, found, err := t.At(head); err != nil || found {
		return err
	}
	var delta news.Delta
	for _, path := range current {
		before, errBefore := contentAt(t.m.Objects, head, path)
		after, errAfter := os.ReadFile(t.m.Path(path))
		if err := cmp.Or(errBefore, errAfter); err != nil {
			return err
		}
		delta.Add(noteOf(path, before), noteOf(path, after))
	}
	t.addOrigin(delta, t.names[0])
	return nil
}

func noteOf(path string, content []byte) *news.Version {
	return news.Read(path, markdown.Decode(content), false)
}

// addOrigin adds the entry that turned into the one with that id, if there is one.
func (t *Trail) addOrigin(delta news.Delta, id string) {
	moves := delta.Settle()
	for _, edit := range append(moves, delta.Edits()...) {
		if edit.Old == nil || edit.New == nil || edit.New.ID != id {
			continue
		}
		if !slices.Contains(t.names, edit.Old.ID) {
			t.names = append(t.names, edit.Old.ID)
			clear(t.found)
		}
		if !slices.Contains(t.paths, edit.Old.Path) {
			t.paths = append(t.paths, edit.Old.Path)
		}
	}
}
