// Package history reads the earlier versions of a file or an entry from git.
package history

import (
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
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
	Text    string    `json:"text,omitempty"` // of an entry

	parents []string
}

// OfFile returns a file's versions, newest first.
func OfFile(m *memory.Memory, path string) ([]Version, error) {
	return changes(m, []string{path}, func(rev string) (string, error) {
		file, err := m.Objects.Lookup(rev, path)
		return file.ID, err
	})
}

// changes returns the commits in which state differs from that of every parent,
// so a merge counts only if it made a version of its own. "" is absence.
func changes(m *memory.Memory, paths []string, state func(rev string) (string, error)) ([]Version, error) {
	commits, err := list(m, paths)
	if err != nil {
		return nil, err
	}
	versions, known := []Version{}, map[string]string{}
	for _, v := range commits {
		states := make([]string, 1+len(v.parents))
		for i, rev := range append([]string{v.Rev}, v.parents...) {
			if _, seen := known[rev]; !seen {
				if known[rev], err = state(rev); err != nil {
					return nil, err
				}
			}
			states[i] = known[rev]
		}
		if v.Deleted = states[0] == ""; !slices.Contains(states[1:], states[0]) && (!v.Deleted || len(v.parents) > 0) {
			versions = append(versions, v)
		}
	}
	return versions, nil
}

func list(m *memory.Memory, paths []string) (versions []Version, err error) {
	if head, err := m.Head(); err != nil || head == "" {
		return nil, err
	}
	commits, err := m.Log("HEAD", paths)
	for _, c := range commits {
		versions = append(versions, Version{
			Rev: c.ID, parents: c.Parents, Time: c.Written.UTC(), Author: c.Author, Subject: c.Subject,
			Device: c.Trailers["device"], Source: c.Trailers["source"], Detail: c.Trailers["detail"],
		})
	}
	return versions, err
}

// Resolve returns the commit that a user's revision names.
func Resolve(m *memory.Memory, rev string) (string, error) {
	commit, err := m.FindCommit(rev)
	if err == nil && commit == "" {
		return "", fault.Usage("bad_revision", "there is no version "+rev).Hint("git memory history ID|PATH")
	}
	return commit, err
}
