// Package feedback stores what agents have said of the entries that they recalled.
package feedback

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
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

const version = 1

// A Vote is one piece of feedback. Each has a file of its own, so that devices
// never conflict over them.
type Vote struct {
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

// On returns the votes on e's present wording, oldest first.
func On(m *memory.Memory, e notes.Entry) []Vote {
	const longest = 4 << 10
	var votes []Vote
	files, _ := os.ReadDir(m.Path(folderOf(e))) // most entries have none
	for _, file := range files {
		if info, err := file.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > longest {
			continue
		}
		var v Vote
		content, err := os.ReadFile(m.Path(path.Join(folderOf(e), file.Name())))
		if err == nil && json.Unmarshal(content, &v) == nil && v.Version == version && v.Wording == wordingOf(e) {
			votes = append(votes, v)
		}
	}
	slices.SortStableFunc(votes, func(a, b Vote) int { return a.Time.Compare(b.Time) })
	return votes
}

// HelpedSince reports whether e has been found to hold at or after a time.
func HelpedSince(m *memory.Memory, e notes.Entry, since time.Time) bool {
	return slices.ContainsFunc(On(m, e), func(v Vote) bool { return v.Verdict == Helped && !v.Time.Before(since) })
}

// File returns the path and the content of a new vote on e.
func File(e notes.Entry, verdict, device string) (file string, content []byte, err error) {
	content, err = json.Marshal(Vote{version, verdict, time.Now().UTC().Truncate(time.Millisecond), device, wordingOf(e)})
	return path.Join(folderOf(e), notes.NewID()+".json"), append(content, '\n'), err
}
