// Package history reads the earlier versions of a file or an entry from git.
package history

import (
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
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
	// Without --full-history, git passes over a line of commits that a merge
	// joined without changing the file, which is how imported versions arrive.
	args := []string{"--full-history", "--author-date-order", "HEAD", "--"}
	for _, path := range paths {
		args = append(args, git.Literal(path))
	}
	commits, err := list(m, args...)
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

// list uses rev-list, whose output no setting of the owner's changes.
func list(m *memory.Memory, args ...string) ([]Version, error) {
	if head, err := m.Head(); err != nil || head == "" {
		return nil, err
	}
	trailer := func(key string) string { return "%(trailers:key=" + key + ",valueonly,unfold,separator=%x20)" }
	fields := []string{"%H", "%P", "%aI", "%an", trailer("Device"), trailer("Source"), trailer("Detail"), "%s"}
	format := "--format=%x00" + strings.Join(fields, "%x00") + "%x00"
	records, err := m.Git(append([]string{"rev-list", "--encoding=UTF-8", format}, args...)...).Records()
	var commits []Version
	for ; len(records) > len(fields); records = records[1+len(fields):] {
		f := records[1:]                          // after rev-list's own "commit" line
		when, _ := time.Parse(time.RFC3339, f[2]) // a commit may have no valid date
		commits = append(commits, Version{
			Rev: f[0], parents: strings.Fields(f[1]), Time: when.UTC(), Author: f[3],
			Device: f[4], Source: f[5], Detail: f[6], Subject: f[7],
		})
	}
	return commits, err
}

// Resolve returns the commit that a user's revision names.
func Resolve(m *memory.Memory, rev string) (string, error) {
	commit, err := m.Git("rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}").Line()
	if git.ExitCode(err) > 0 || strings.HasPrefix(commit, "^") {
		return "", fault.Usage("bad_revision", "there is no version "+rev).Hint("git memory history ID|PATH")
	}
	return commit, err
}
