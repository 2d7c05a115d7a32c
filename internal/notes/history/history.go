// Package history reads from git the earlier versions of a file or an entry, and the news of a time.
package history

import (
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// A Version is a commit that changed a file or an entry.
type Version struct {
	Rev     string    `json:"rev"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author"`
	Device  string    `json:"device"`
	Source  string    `json:"source"`
	Detail  string    `json:"detail"`
	Subject string    `json:"subject"`
	Deleted bool      `json:"deleted,omitempty"`
	Path    string    `json:"path,omitempty"` // as it was then

	// Of an entry:
	Text string `json:"text,omitempty"`
	Old  string `json:"old,omitempty"` // the text that this one replaced

	// Of a file:
	RenamedFrom string `json:"renamed_from,omitempty"`
	RenamedTo   string `json:"renamed_to,omitempty"`
	Changes     []Edit `json:"changes,omitempty"` // see Describe

	commit git.Logged
	isNew  bool // no parent has it
}

// changes returns the commits in which state differs from that of every parent,
// so a merge counts only if it made a version of its own. "" is absence.
func changes(m *memory.Memory, paths []string, state func(rev string) (string, error)) ([]Version, error) {
	commits, err := list(m, paths)
	if err != nil {
		return nil, err
	}
	versions, known := []Version{}, map[string]string{}
	for _, c := range commits {
		states := make([]string, 1+len(c.Parents))
		for i, rev := range append([]string{c.ID}, c.Parents...) {
			if _, seen := known[rev]; !seen {
				if known[rev], err = state(rev); err != nil {
					return nil, err
				}
			}
			states[i] = known[rev]
		}
		if deleted := states[0] == ""; !slices.Contains(states[1:], states[0]) && (!deleted || len(c.Parents) > 0) {
			versions = append(versions, Version{
				Rev: c.ID, Time: c.Written.UTC(), Author: c.Author, Subject: c.Subject, Deleted: deleted,
				Device: c.Trailers["device"], Source: c.Trailers["source"], Detail: c.Trailers["detail"],
				commit: c, isNew: !slices.ContainsFunc(states[1:], func(state string) bool { return state != "" }),
			})
		}
	}
	return versions, nil
}

func list(m *memory.Memory, paths []string) ([]git.Logged, error) {
	if head, err := m.Head(); err != nil || head == "" {
		return nil, err
	}
	return m.Log("HEAD", paths)
}
