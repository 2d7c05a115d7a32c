package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// File modes that git records, beside those of ordinary files.
const (
	ModeFile      = "100644"
	ModeSymlink   = "120000"
	ModeSubmodule = "160000"
)

// Entry is one version of a file. The zero value means that there is no file.
type Entry struct {
	Mode, ID string
}

// Exists reports whether there is a file.
func (e Entry) Exists() bool { return e.ID != "" }

// IsBlob reports whether the entry has content in this repo.
func (e Entry) IsBlob() bool { return e.Exists() && e.Mode != ModeSubmodule }

// IsFile reports whether the entry is an ordinary file, and no link or submodule.
func (e Entry) IsFile() bool { return strings.HasPrefix(e.Mode, "100") }

// Change is one path that differs between two states. A rename is two changes.
type Change struct {
	Path     string
	Old, New Entry
}

// Verb says "added", "deleted" or "changed".
func (c Change) Verb() string {
	switch {
	case !c.Old.Exists():
		return "added"
	case !c.New.Exists():
		return "deleted"
	default:
		return "changed"
	}
}

func rawDiff(command string, args ...string) []string {
	return append([]string{command, "--raw", "-z", "-r", "--no-renames", "--no-abbrev", "--ignore-submodules=none"}, args...)
}

// Diff lists what differs between two commits or trees. "" is the empty tree.
func (r *Repo) Diff(from, to string) ([]Change, error) {
	if from == to {
		return nil, nil
	}
	var err error
	if from == "" {
		from, err = r.emptyTree()
	} else if to == "" {
		to, err = r.emptyTree()
	}
	if err != nil {
		return nil, err
	}
	return collectChanges(r.Git(rawDiff("diff-tree", from, to, "--")...))
}

// Staged lists what the index changes in head, which is "" before the first commit.
func (r *Repo) Staged(head string) ([]Change, error) {
	if head == "" {
		var err error
		if head, err = r.emptyTree(); err != nil {
			return nil, err
		}
	}
	return collectChanges(r.Git(rawDiff("diff-index", "--cached", "--ita-invisible-in-index", head, "--")...))
}

// EachChange visits what each commit changes, through one process. Of a merge
// it gives the paths that differ from every parent. A line "A B" in commits
// compares A with B in place of A's parents.
func (r *Repo) EachChange(commits []string, visit func(commit string, change Change) error) error {
	if len(commits) == 0 {
		return nil
	}
	diff := r.Git(rawDiff("diff-tree", "--stdin", "--root", "-c")...).Input(strings.Join(commits, "\n") + "\n")
	return diff.Env("GIT_FLUSH=0").Stream(func(out io.Reader) error { return parseRaw(out, visit) })
}

func (r *Repo) emptyTree() (string, error) {
	return r.Git("hash-object", "-t", "tree", "--stdin").Input("").Line()
}

func collectChanges(diff *Cmd) ([]Change, error) {
	var changes []Change
	err := diff.Stream(func(out io.Reader) error {
		return parseRaw(out, func(_ string, change Change) error {
			changes = append(changes, change)
			return nil
		})
	})
	return changes, err
}

// parseRaw reads ":mode mode id id status NUL path NUL" records, with one more
// colon, mode and id for each further parent. Any other field names a commit.
func parseRaw(out io.Reader, visit func(commit string, change Change) error) error {
	in := bufio.NewReaderSize(out, 64<<10)
	commit := ""
	for {
		header, err := in.ReadString(0)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		record := strings.TrimLeft(header, ":")
		sides := len(header) - len(record) + 1
		if sides == 1 {
			commit = strings.TrimSuffix(header, "\x00")
			continue
		}
		path, err := in.ReadString(0)
		fields := strings.Fields(record)
		if err != nil || len(fields) != 2*sides+1 {
			return fmt.Errorf("git printed a diff record that cannot be read: %q", header)
		}
		change := Change{
			Path: strings.TrimSuffix(path, "\x00"),
			Old:  newEntry(fields[0], fields[sides]),
			New:  newEntry(fields[sides-1], fields[2*sides-1]),
		}
		if err := visit(commit, change); err != nil {
			return err
		}
	}
}

func newEntry(mode, id string) Entry {
	if IsNull(id) {
		return Entry{}
	}
	return Entry{Mode: mode, ID: id}
}

// Paths names the files of changes.
func Paths(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}
