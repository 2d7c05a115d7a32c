package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The file modes that git records.
const (
	ModeFile       = "100644"
	ModeExecutable = "100755"
	ModeSymlink    = "120000"
	ModeSubmodule  = "160000"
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
func (r *Repo) Diff(from, to string) (changes []Change, err error) {
	err = r.Objects.compare("", treeOf(from), treeOf(to), func(change Change) { changes = append(changes, change) })
	return changes, err
}

// Staged lists what the index changes in head, which is "" before the first commit.
func (r *Repo) Staged(head string) (changes []Change, err error) {
	if head == "" {
		if head, err = r.EmptyTree(); err != nil {
			return nil, err
		}
	}
	err = r.git(rawDiff("diff-index", "--cached", "--ita-invisible-in-index", head, "--")...).Stream(func(out io.Reader) error {
		return parseRaw(out, func(_ string, change Change) { changes = append(changes, change) })
	})
	return changes, err
}

// EachChange visits what each commit changes. Of a merge it gives the paths that
// differ from every parent.
func (r *Repo) EachChange(commits []string, visit func(commit string, change Change)) error {
	for ; len(commits) > 0 && len(commits) <= shortLine; commits = commits[1:] {
		parents := r.parents(commits[0])
		if len(parents) != 1 {
			break
		}
		changes, err := r.Diff(parents[0], commits[0])
		if err != nil {
			return err
		}
		for _, change := range changes {
			visit(commits[0], change)
		}
	}
	if len(commits) == 0 {
		return nil
	}
	diff := r.git(rawDiff("diff-tree", "--stdin", "--root", "-c")...).Input(strings.Join(commits, "\n") + "\n")
	return diff.Env("GIT_FLUSH=0").Stream(func(out io.Reader) error { return parseRaw(out, visit) })
}

// ChangesOf lists all that EachChange visits.
func (r *Repo) ChangesOf(commits []string) (changes []Change, err error) {
	err = r.EachChange(commits, func(_ string, change Change) { changes = append(changes, change) })
	return changes, err
}

// EmptyTree stores the tree without files.
func (r *Repo) EmptyTree() (string, error) { return r.git("mktree").Input("").Line() }

// parseRaw reads ":mode mode id id status NUL path NUL" records, with one more
// colon, mode and id for each further parent. Any other field names a commit.
func parseRaw(out io.Reader, visit func(commit string, change Change)) error {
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
		visit(commit, Change{
			Path: strings.TrimSuffix(path, "\x00"),
			Old:  newEntry(fields[0], fields[sides]),
			New:  newEntry(fields[sides-1], fields[2*sides-1]),
		})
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

// Reversed returns the changes that take these back.
func Reversed(changes []Change) []Change {
	reversed := make([]Change, len(changes))
	for i, change := range changes {
		reversed[i] = Change{change.Path, change.New, change.Old}
	}
	return reversed
}

// Versions maps the path of each change to its old or its new version.
func Versions(changes []Change, side func(Change) Entry) map[string]Entry {
	versions := make(map[string]Entry, len(changes))
	for _, change := range changes {
		versions[change.Path] = side(change)
	}
	return versions
}

// Before picks the old side of a change, for Versions.
func Before(c Change) Entry { return c.Old }

// After picks the new side.
func After(c Change) Entry { return c.New }
