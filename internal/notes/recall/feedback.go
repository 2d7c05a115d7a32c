package recall

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/worktree"
)

// The verdicts on a recalled entry.
const (
	Helped   = "helped"
	Stale    = "stale"
	Conflict = "conflict"
	Harmful  = "harmful"
)

// Verdicts lists the verdicts.
func Verdicts() []string { return []string{Helped, Stale, Conflict, Harmful} }

const feedbackVersion = 1

// A vote is one piece of feedback. Each has a file of its own, so that devices
// never conflict over them.
type vote struct {
	Version int       `json:"version"`
	Verdict string    `json:"verdict"`
	Time    time.Time `json:"time"`
	Device  string    `json:"device"`
	Wording string    `json:"wording"` // a digest of the text, so that a vote does not outlive an edit
}

func wordingOf(e notes.Entry) string { return notes.Digest(strings.Fields(e.Text)...) }

// folderOf returns the folder of an entry's votes, from the top of the work tree.
func folderOf(e notes.Entry) string {
	id := e.ID
	if !notes.IsID(id) { // a dynamic unit's id is any text
		id = notes.Digest(id)
	}
	if e.Scope == notes.Session {
		return path.Join(path.Dir(e.Path), "feedback", id)
	}
	return path.Join(".memory/feedback", id)
}

// votesOn returns the votes on e's present wording, oldest first.
func votesOn(m *memory.Memory, e notes.Entry) []vote {
	const longest = 4 << 10
	var votes []vote
	files, _ := os.ReadDir(m.Path(folderOf(e))) // most entries have none
	for _, file := range files {
		if info, err := file.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > longest {
			continue
		}
		var v vote
		content, err := os.ReadFile(m.Path(path.Join(folderOf(e), file.Name())))
		if err == nil && json.Unmarshal(content, &v) == nil && v.Version == feedbackVersion && v.Wording == wordingOf(e) {
			votes = append(votes, v)
		}
	}
	slices.SortStableFunc(votes, func(a, b vote) int { return a.Time.Compare(b.Time) })
	return votes
}

// Feedback reports a recorded verdict, and the belief that follows from it.
type Feedback struct {
	ID      string  `json:"id"`
	Verdict string  `json:"verdict"`
	Belief  float64 `json:"belief"`
}

// Record commits a verdict on the entry with an id or key.
func Record(m *memory.Memory, name, verdict string) (*Feedback, error) {
	if !slices.Contains(Verdicts(), verdict) {
		return nil, fault.Usage("usage", "a verdict is one of "+strings.Join(Verdicts(), ", "))
	}
	d, err := worktree.Begin(m)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	book, err := notebook.Open(m)
	if err != nil {
		return nil, err
	}
	e, err := book.Find(name, "")
	book.Close()
	if err != nil {
		return nil, err
	}
	device, err := m.Device()
	if err != nil {
		return nil, err
	}
	content, err := json.Marshal(vote{feedbackVersion, verdict, time.Now().UTC().Truncate(time.Millisecond), device, wordingOf(e)})
	if err != nil {
		return nil, err
	}
	put := d.Put
	if e.Scope == notes.Session {
		put = d.PutLocal
	}
	if err := put(path.Join(folderOf(e), notes.NewID()+".json"), append(content, '\n')); err != nil {
		return nil, err
	}
	if err := d.Commit("Mark " + e.ID + " as " + verdict); err != nil {
		return nil, err
	}
	return &Feedback{e.ID, verdict, weigh(e, votesOn(m, e), time.Now()).Belief}, nil
}
