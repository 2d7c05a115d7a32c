package history

import (
	"cmp"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/merge"
)

// keepDecided leaves in a merge's delta only what somebody decided. The delta has all that differs from
// the sum of both sides, and so also what both did alike, and the lines that the driver blended.
func (r *reader) keepDecided(c *commit) (err error) {
	results, undecided := map[string]*news.Version{}, map[string][]*news.Version{}
	c.delta.Keep(func(e news.Entry, came bool) bool {
		if results[e.Path] == nil && err == nil {
			var content []byte
			content, err = contentAt(r.m.Objects, c.ID, e.Path)
			results[e.Path] = news.Read(e.Path, markdown.Decode(content), e.In.Persona)
		}
		if err != nil || results[e.Path].Has(e) != came {
			return false
		}
		if undecided[e.Path] == nil {
			undecided[e.Path], err = r.mergeAgain(c, e.In)
		}
		return slices.ContainsFunc(undecided[e.Path], func(v *news.Version) bool { return v.Has(e) != came })
	})
	return err
}

// mergeAgain merges a file once in favour of each side. Both results are the same where nobody had to decide.
func (r *reader) mergeAgain(c *commit, like *news.Version) ([]*news.Version, error) {
	path := like.Path
	mine, err := contentAt(r.m.Objects, c.Parents[0], path)
	forMine, forTheirs := mine, mine
	for _, s := range c.merged {
		base, errBase := contentAt(r.m.Objects, s.From, path)
		theirs, errTheirs := contentAt(r.m.Objects, s.To, path)
		err = cmp.Or(err, errBase, errTheirs)
		forMine, forTheirs = merge.Favoring(path, base, forMine, theirs), merge.Favoring(path, base, theirs, forTheirs)
	}
	return []*news.Version{news.Read(path, markdown.Decode(forMine), like.Persona), news.Read(path, markdown.Decode(forTheirs), like.Persona)}, err
}

func contentAt(objects *git.Store, rev, path string) ([]byte, error) {
	version, err := objects.Lookup(rev, path)
	if err != nil {
		return nil, err
	}
	return contentOf(objects, version)
}

// contentOf is nil where there is no file, or one that is too large to read.
func contentOf(objects *git.Store, version git.Entry) ([]byte, error) {
	if !version.IsFile() {
		return nil, nil
	}
	object, err := objects.Read(version.ID, notes.MaxBytes)
	return object.Data, err
}
