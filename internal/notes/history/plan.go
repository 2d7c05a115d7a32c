package history

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/notes/news"
)

// A commit on its way from changed files to edits.
type commit struct {
	git.Logged
	files    []file // against the first parent
	merged   []side
	isCutOff bool
	shows    func(path string) bool

	delta    news.Delta
	suspects []*news.Version // those of the delta that hold a secret
	edits    []Edit
}

// A side is what a merged commit had changed since the histories parted.
type side struct {
	git.Step
	files []file
}

type file struct {
	git.Change
	class
	isRead        bool // its text is compared
	before, after git.Object
}

// A class is what a file's path says of it.
type class struct {
	kind      fileKind
	isPersona bool
}

type fileKind uint8

const (
	noNews   fileKind = iota
	noteFile          // it has entries
	lineFile          // it has none, but matters enough to be compared by line
	programFile
	otherFile
)

func (r *reader) classOf(path string) class {
	c, known := r.classes[path]
	if known {
		return c
	}
	switch c.isPersona = r.rules.IsPersona(path); {
	case strings.HasPrefix(path, ".memory/forgotten/"):
		c.kind = noNews
	case r.rules.IsPrivate(path):
		c.kind = otherFile
	case r.rules.IsLocal(path):
		c.kind = programFile
	case news.HasEntries(path):
		c.kind = noteFile
	case c.isPersona || r.readsAll:
		c.kind = lineFile
	case r.rules.IsData(path) || strings.Contains("/"+path, "/.memory/"):
		c.kind = programFile
	default:
		c.kind = otherFile
	}
	r.classes[path] = c
	return c
}

// plan finds the files that each commit changed.
func (r *reader) plan(logged []git.Logged) (commits []*commit, err error) {
	var steps []git.Step
	for _, l := range logged {
		c := &commit{Logged: l, shows: func(string) bool { return true }}
		if c.isCutOff, err = r.m.IsCutOff(l); err != nil {
			return nil, err
		}
		hasNews, err := r.findSides(c)
		if err != nil {
			return nil, err
		} else if !hasNews {
			continue
		}
		commits, steps = append(commits, c), append(steps, c.step())
		for _, s := range c.merged {
			steps = append(steps, s.Step)
		}
	}
	changes, err := r.m.DiffEach(steps)
	if err != nil {
		return nil, err
	}
	for _, c := range commits {
		own, sides := changes[0], changes[1:1+len(c.merged)]
		changes = changes[1+len(sides):]
		for i := range sides {
			own, sides[i] = withoutShared(own, sides[i])
			c.merged[i].files = r.filesOf(sides[i], true)
		}
		c.files = r.filesOf(own, len(sides) > 0)
	}
	return commits, nil
}

// step leads to the commit from its first parent. At the edge of a shallow clone, nothing is known to have changed.
func (c *commit) step() git.Step {
	switch {
	case c.isCutOff:
		return git.Step{From: c.ID, To: c.ID}
	case len(c.Parents) == 0:
		return git.Step{To: c.ID}
	}
	return git.Step{From: c.Parents[0], To: c.ID}
}

// findSides reports false for a merge that cannot have news, or whose news cannot be told.
func (r *reader) findSides(c *commit) (hasNews bool, err error) {
	for _, theirs := range c.Parents[min(1, len(c.Parents)):] {
		base, err := r.stretch.MergeBase(c.Parents[0], theirs)
		if err != nil || base == "" && r.m.IsShallow() {
			return false, err
		}
		if base == "" { // an import joins earlier versions to the history, and changes no file
			if changes, err := r.m.Diff(c.Parents[0], c.ID); err != nil || len(changes) == 0 {
				return false, err
			}
		}
		c.merged = append(c.merged, side{Step: git.Step{From: base, To: theirs}})
	}
	return true, nil
}

// withoutShared drops the changes that a merge took over from one side just as they were.
func withoutShared(own, theirs []git.Change) (_, _ []git.Change) {
	times := make(map[git.Change]int, len(own))
	for _, change := range slices.Concat(own, theirs) {
		times[change]++
	}
	isShared := func(change git.Change) bool { return times[change] > 1 }
	return slices.DeleteFunc(own, isShared), slices.DeleteFunc(theirs, isShared)
}

// filesOf takes a new name for no news, and in a merge all that is not read.
func (r *reader) filesOf(changes []git.Change, inMerge bool) []file {
	type content struct {
		id string
		class
	}
	files, deleted := make([]file, len(changes)), map[content][]int{}
	for i, change := range changes {
		files[i] = file{Change: change, class: r.classOf(change.Path)}
		if !change.New.Exists() {
			key := content{change.Old.ID, files[i].class}
			deleted[key] = append(deleted[key], i)
		}
	}
	for i, f := range files {
		if f.Old.Exists() || len(deleted) == 0 {
			continue
		}
		if key := (content{f.New.ID, f.class}); len(deleted[key]) > 0 {
			files[i].kind, files[deleted[key][0]].kind, deleted[key] = noNews, noNews, deleted[key][1:]
		}
	}
	for i, f := range files {
		// A new script in a skill is only named.
		files[i].isRead = f.kind == noteFile || f.kind == lineFile && (inMerge || f.Old.Exists() && f.New.Exists())
		if inMerge && !files[i].isRead {
			files[i].kind = noNews
		}
	}
	return files
}

// eachRead visits the files whose text is compared.
func (c *commit) eachRead(visit func(*file)) {
	lists := [][]file{c.files}
	for _, s := range c.merged {
		lists = append(lists, s.files)
	}
	for _, files := range lists {
		for i := range files {
			if files[i].isRead {
				visit(&files[i])
			}
		}
	}
}
