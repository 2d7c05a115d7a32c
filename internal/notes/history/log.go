package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
)

// What can become of an entry or a file.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// A Stamp says who made a commit, and when.
type Stamp struct {
	Rev    string    `json:"rev"`
	Time   time.Time `json:"time"`
	Device string    `json:"device"`
	Author string    `json:"author"`
}

// An Edit is what a commit did to one entry, or to a whole file that is not read.
type Edit struct {
	Path   string `json:"path"`
	Change string `json:"change"`
	Text   string `json:"text"`
	Old    string `json:"old"` // of a changed entry

	Key     string `json:"key,omitempty"`
	Section string `json:"section,omitempty"`
	From    string `json:"from,omitempty"` // the file that a changed entry left
	// Under is what a line of the persona stands under, if it stood under something else. That is WasUnder.
	Under    string `json:"under,omitempty"`
	WasUnder string `json:"was_under,omitempty"`
	Persona  bool   `json:"persona,omitempty"`
	Merge    bool   `json:"merge,omitempty"`  // it was decided in a merge
	Unread   string `json:"unread,omitempty"` // why there is no text
}

// Remark is what a reader should know beside the text, or "".
func (e Edit) Remark() string {
	switch {
	case e.Unread != "":
		return "not shown: " + e.Unread
	case e.Under != e.WasUnder:
		return "moved from under " + cmp.Or(e.WasUnder, "no heading") + " to under " + cmp.Or(e.Under, "no heading")
	case e.Merge:
		return "in a merge"
	case e.From != "":
		return "was in " + e.From
	}
	return ""
}

// A Change is one piece of news.
type Change struct {
	Stamp
	Edit
}

// An OtherFile is a change to a file that is neither a note nor persona.
type OtherFile struct {
	Stamp
	Path   string `json:"path"`
	Change string `json:"change"`
}

// A Log is the news of some time: the persona's first, and each part newest first.
type Log struct {
	Changes []Change    `json:"changes"`
	Others  []OtherFile `json:"other_files"`
	// ProgramFiles counts the files that changed and that a program writes.
	ProgramFiles int `json:"program_files"`
	// CutOff is when a shallow clone's history starts, if the log reaches that far.
	CutOff time.Time `json:"cut_off,omitzero"`
	// Earlier is the newest commit that Query.Enough left out.
	Earlier time.Time `json:"-"`

	programs []OtherFile
}

// NoNews is the log of a time in which nothing happened.
func NoNews() *Log { return &Log{Changes: []Change{}, Others: []OtherFile{}} }

// A Query picks the part of a history to tell.
type Query struct {
	// From is the first moment, and Until the first that is too late. Zero is no bound.
	From, Until time.Time
	// Paths are files or folders. With none, all count.
	Paths []string
	// Enough ends the log with the day on which it has that many changes, unless it is 0.
	Enough int
	// IsOurs tells the entries that git-memory writes for its own ends. It may be nil.
	IsOurs func(notes.Entry) bool
}

// Read tells the history of HEAD as news.
func Read(m *memory.Memory, q Query) (*Log, error) {
	log := NoNews()
	head, err := m.Head()
	if err != nil || head == "" {
		return log, err
	}
	stretch, err := m.Since(head, q.From)
	if err != nil {
		return nil, err
	}
	r, err := newReader(m, stretch, q.IsOurs)
	if err != nil {
		return nil, err
	}
	commits := slices.DeleteFunc(slices.Clone(stretch.Commits), func(c git.Logged) bool {
		return c.Written.Before(q.From) || q.isTooLate(c) && len(q.Paths) == 0 // a later rename leads to the earlier path
	})
	slices.SortStableFunc(commits, func(a, b git.Logged) int { return b.Written.Compare(a.Written) })
	watched := newWatch(m.Repo, q.Paths)
	// A batch holds versions of notes until its end, and the last one may be more than enough.
	const smallest, largest = 64, 4096
	for size := smallest; len(commits) > 0 && log.Earlier.IsZero(); size *= 2 {
		if q.Enough == 0 {
			size = largest
		}
		size = min(size, largest, len(commits))
		batch, err := r.plan(commits[:size])
		if err == nil {
			batch, err = watched.pick(batch)
		}
		if err != nil {
			return nil, err
		}
		batch = slices.DeleteFunc(batch, func(c *commit) bool { return q.isTooLate(c.Logged) })
		if err := r.read(batch); err != nil {
			return nil, err
		}
		log.take(batch, q.Enough)
		commits = commits[size:]
	}
	log.finish(r.mask)
	return log, nil
}

func (q Query) isTooLate(c git.Logged) bool { return !q.Until.IsZero() && !c.Written.Before(q.Until) }

func (l *Log) take(batch []*commit, enough int) {
	for _, c := range batch {
		if enough > 0 && len(l.Changes) >= enough && dayOf(c.Written).Before(dayOf(l.Changes[len(l.Changes)-1].Time)) {
			l.Earlier = c.Written
			return
		}
		stamp := Stamp{c.ID, c.Written.UTC(), c.Trailers["device"], c.Author}
		if c.isCutOff {
			l.CutOff = stamp.Time
		}
		for _, edit := range c.edits {
			if c.shows(edit.Path) || c.shows(edit.From) {
				l.Changes = append(l.Changes, Change{stamp, edit})
			}
		}
		for _, f := range c.files {
			switch file := (OtherFile{stamp, f.Path, verb(f.Old.Exists(), f.New.Exists())}); {
			case !c.shows(f.Path):
			case f.kind == otherFile:
				l.Others = append(l.Others, file)
			case f.kind == programFile:
				l.programs = append(l.programs, file)
			}
		}
	}
}

func (l *Log) finish(mask *masker) {
	for i := range l.Changes {
		mask.stamp(&l.Changes[i].Stamp)
		mask.edit(&l.Changes[i].Edit)
	}
	for i := range l.Others {
		mask.stamp(&l.Others[i].Stamp)
		l.Others[i].Path = mask.name(l.Others[i].Path)
	}
	for i := range l.programs {
		mask.stamp(&l.programs[i].Stamp)
	}
	l.ProgramFiles = len(pathsOf(l.programs))
	var persona []Change
	for _, c := range l.Changes {
		if c.Persona {
			persona = append(persona, c)
		}
	}
	l.Changes = slices.Insert(slices.DeleteFunc(l.Changes, func(c Change) bool { return c.Persona }), 0, persona...)
}

func verb(wasThere, isThere bool) string {
	switch {
	case !wasThere:
		return Added
	case !isThere:
		return Removed
	}
	return Changed
}
