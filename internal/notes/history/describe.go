package history

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/news"
)

// Describe fills in what each version of a file changed in it, and masks secrets. isOurs is as in a Query.
func Describe(m *memory.Memory, versions []Version, isOurs func(notes.Entry) bool) error {
	logged, byRev, names := make([]git.Logged, len(versions)), map[string]*Version{}, map[string]bool{}
	for i, v := range versions {
		logged[i], byRev[v.Rev], names[v.Path] = v.commit, &versions[i], true
		names[v.RenamedFrom], names[v.RenamedTo] = true, true
	}
	r, err := newReader(m, m.StretchOf(nil), isOurs)
	if err != nil {
		return err
	}
	r.readsAll = true
	commits, err := r.plan(logged)
	if err != nil {
		return err
	}
	isAnother := func(f file) bool { return !names[f.Path] }
	for _, c := range commits {
		c.files = slices.DeleteFunc(c.files, isAnother)
		for i := range c.merged {
			c.merged[i].files = slices.DeleteFunc(c.merged[i].files, isAnother)
		}
	}
	if err := r.read(commits); err != nil {
		return err
	}
	for _, c := range commits {
		byRev[c.ID].Changes = c.edits
	}
	r.mask.history(versions)
	return nil
}

// Describe fills in each version's text and the one before it, and masks secrets.
func (t *Trail) Describe(versions []Version) (err error) {
	mask := newMasker(t.m)
	for i := range versions {
		v := &versions[i]
		if v.Path, v.Text, err = t.shownAt(v.Rev, mask); err != nil {
			return err
		}
		for _, parent := range v.commit.Parents {
			if v.Old == "" && err == nil {
				_, v.Old, err = t.shownAt(parent, mask)
			}
		}
		if err != nil {
			return err
		}
	}
	mask.history(versions)
	return nil
}

func (t *Trail) shownAt(rev string, mask *masker) (path, text string, err error) {
	e, found, err := t.At(rev)
	if err != nil || !found {
		return "", "", err
	}
	content, err := contentAt(t.m.Objects, rev, e.Path)
	if inNote, found := noteOf(e.Path, content).At(e.Line); found {
		text = strings.Clone(shown(inNote, mask.versions(suspectsIn(news.Delta{Came: []news.Entry{inNote}}))).Text)
	}
	return e.Path, text, err
}
