package history

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/policy"
)

// A reader turns commits into edits.
type reader struct {
	m        *memory.Memory
	rules    *policy.Policy
	stretch  *git.Stretch
	isOurs   func(notes.Entry) bool
	mask     *masker
	classes  map[string]class
	readsAll bool // also scripts and data, by line
}

func newReader(m *memory.Memory, stretch *git.Stretch, isOurs func(notes.Entry) bool) (*reader, error) {
	rules, err := m.Policy()
	if isOurs == nil {
		isOurs = func(notes.Entry) bool { return false }
	}
	return &reader{m: m, rules: rules, stretch: stretch, isOurs: isOurs, mask: newMasker(m), classes: map[string]class{}}, err
}

// read fills in the edits of planned commits.
func (r *reader) read(commits []*commit) error {
	if err := r.compareAll(commits); err != nil {
		return err
	}
	// What is left needs the repo, which is busy while it hands out versions.
	for _, c := range commits {
		if len(c.merged) > 0 {
			if err := r.keepDecided(c); err != nil {
				return err
			}
			c.suspects = suspectsIn(c.delta)
		}
		c.tell(r.mask.versions(c.suspects))
	}
	return nil
}

// compareAll reads each version once, and holds it only until its last commit is compared.
func (r *reader) compareAll(commits []*commit) error {
	var ids []string
	uses, needs := map[string]int{}, make([]int, len(commits))
	for i, c := range commits {
		c.eachRead(func(f *file) {
			for _, version := range []git.Entry{f.New, f.Old} {
				if version.IsFile() {
					if uses[version.ID]++; uses[version.ID] == 1 {
						ids = append(ids, version.ID)
					}
				}
			}
		})
		needs[i] = len(ids)
	}
	var workers errgroup.Group
	queue := make(chan *commit, 16)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			for c := range queue {
				r.compare(c)
			}
			return nil
		})
	}
	held, next := map[string]git.Object{}, 0
	take := func(version git.Entry) git.Object {
		object := held[version.ID]
		if version.IsFile() {
			if uses[version.ID]--; uses[version.ID] == 0 {
				delete(held, version.ID)
			}
		}
		return object
	}
	sendReady := func(read int) {
		for ; next < len(commits) && needs[next] <= read; next++ {
			commits[next].eachRead(func(f *file) { f.before, f.after = take(f.Old), take(f.New) })
			queue <- commits[next]
		}
	}
	sendReady(0)
	err := r.m.Objects.ReadEach(ids, notes.MaxBytes, func(i int, object git.Object) error {
		held[ids[i]] = object
		sendReady(i + 1)
		return nil
	})
	close(queue)
	return cmp.Or(err, workers.Wait())
}

// compare does the part that needs no repo, so that several commits can take it at once.
func (r *reader) compare(c *commit) {
	var whole []Edit
	c.delta, whole = r.deltaOf(c.files)
	for _, s := range c.merged {
		theirs, unread := r.deltaOf(s.files)
		c.delta.Undo(theirs)
		whole = append(whole, unread...)
	}
	c.delta.Settle()
	c.delta.Keep(func(e news.Entry, _ bool) bool { return !r.isOurs(*e.Entry) })
	if len(c.merged) > 0 { // one side of a file tells nothing
		c.delta.Keep(func(e news.Entry, _ bool) bool {
			return !slices.ContainsFunc(whole, func(unread Edit) bool { return unread.Path == e.Path })
		})
	} else if c.edits, c.suspects = whole, suspectsIn(c.delta); len(c.suspects) == 0 {
		c.tell(nil)
	}
}

// deltaOf also returns the files that can only be named.
func (r *reader) deltaOf(files []file) (delta news.Delta, whole []Edit) {
	for i, f := range files {
		if f.kind != noteFile && f.kind != lineFile {
			continue
		}
		files[i].before, files[i].after = git.Object{}, git.Object{}
		before, after := decode(f.before.Data), decode(f.after.Data)
		isPersona := f.isPersona || (mayBePinned(before) || mayBePinned(after)) && r.rules.IsPersona(f.Path, f.before.Data, f.after.Data)
		unread := f.whyUnread(before, after)
		if unread == "" {
			older, newer := news.ReadBoth(f.Path, before, after, isPersona)
			if flaw := cmp.Or(newer.Skipped, older.Skipped); flaw != nil {
				unread = "it " + flaw.Detail
			} else if !delta.Add(older, newer) && f.kind == lineFile {
				unread = "only its layout or mode differs"
			}
		}
		if unread != "" {
			whole = append(whole, Edit{Path: f.Path, Change: verb(f.Old.Exists(), f.New.Exists()), Persona: isPersona, Unread: unread})
		}
	}
	return delta, whole
}

// decode spares the usual note the copies that markdown.Decode makes. Nobody changes an object's data.
func decode(content []byte) string {
	if markdown.BOM(content) == "" && !markdown.IsUTF16(content) {
		return unsafe.String(unsafe.SliceData(content), len(content))
	}
	return markdown.Decode(content)
}

func mayBePinned(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "---") }

func (f file) whyUnread(before, after string) string {
	switch {
	case f.Old.Exists() && !f.Old.IsFile() || f.New.Exists() && !f.New.IsFile():
		return "it is a link"
	case !f.isRead:
		return "it is not a note"
	case max(f.before.Size, f.after.Size) > notes.MaxBytes:
		return "it is too large to compare"
	case strings.Contains(before, "\x00") || strings.Contains(after, "\x00"):
		return "it is not text"
	}
	return ""
}

// tell turns the delta into edits. masked has the versions that hold a secret, without it.
func (c *commit) tell(masked map[*news.Version]*news.Version) {
	for _, pair := range c.delta.Edits() {
		e := cmp.Or(pair.New, pair.Old)
		edit := Edit{Path: e.Path, Change: verb(pair.Old != nil, pair.New != nil), Persona: e.In.Persona, Merge: len(c.merged) > 0}
		now := shown(*e, masked) // its texts are copied, so that they keep no whole note in memory
		edit.Key, edit.Text, edit.Section = strings.Clone(now.Key), strings.Clone(now.Text), strings.Clone(now.Section())
		if edit.Change == Changed {
			old := shown(*pair.Old, masked)
			if edit.Old = strings.Clone(old.Text); pair.IsReheading() {
				edit.Under, edit.WasUnder = strings.Clone(now.Under()), strings.Clone(old.Under())
			}
			if edit.Persona = edit.Persona || pair.Old.In.Persona; pair.Old.Path != e.Path {
				edit.From = pair.Old.Path
			}
		}
		c.edits = append(c.edits, edit)
	}
	c.delta, c.suspects = news.Delta{}, nil
}
