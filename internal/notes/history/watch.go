package history

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
)

// A watch keeps a log to some files and folders, and to the paths that their files had before.
type watch struct {
	repo   *git.Repo
	places []string
	// former has each earlier path with the number of the commit from which on it counts.
	former map[string]int
	seen   int
}

func newWatch(repo *git.Repo, places []string) *watch {
	return &watch{repo: repo, places: places, former: map[string]int{}}
}

// pick keeps the commits that touch what is watched. They come newest first.
func (w *watch) pick(commits []*commit) (picked []*commit, err error) {
	if len(w.places) == 0 || slices.Contains(w.places, ".") {
		return commits, nil
	}
	for _, c := range commits {
		w.seen++
		number := w.seen
		c.shows = func(path string) bool { return w.has(path, number) }
		if err := w.followRenames(c); err != nil {
			return nil, err
		}
		touches := func(f file) bool { return c.shows(f.Path) }
		if c.isCutOff || slices.ContainsFunc(c.files, touches) || slices.ContainsFunc(c.merged, func(s side) bool { return slices.ContainsFunc(s.files, touches) }) {
			picked = append(picked, c)
		}
	}
	return picked, nil
}

func (w *watch) has(path string, number int) bool {
	if from, isFormer := w.former[path]; isFormer && from <= number {
		return true
	}
	return slices.ContainsFunc(w.places, func(place string) bool { return strings.HasPrefix(path+"/", place+"/") })
}

func (w *watch) followRenames(c *commit) error {
	appears := slices.ContainsFunc(c.files, func(f file) bool { return !f.Old.Exists() && c.shows(f.Path) })
	leaves := slices.ContainsFunc(c.files, func(f file) bool { return !f.New.Exists() && !c.shows(f.Path) })
	if !appears || !leaves {
		return nil
	}
	renames, err := w.repo.Renames(c.step())
	for _, rename := range renames {
		if c.shows(rename.To) && !c.shows(rename.From) {
			w.former[rename.From] = w.seen
		}
	}
	return err
}
