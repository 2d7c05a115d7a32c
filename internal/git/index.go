package git

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// Indexed is one tracked file.
type Indexed struct {
	Entry
	Path string
	// Hidden says that git does not look at the file in the work tree.
	Hidden, Unmerged bool
}

// Index lists the tracked files.
func (r *Repo) Index() ([]Indexed, error) {
	records, err := r.Git("ls-files", "-z", "-v", "--stage").Records()
	files := make([]Indexed, len(records))
	for i, record := range records {
		header, path, _ := strings.Cut(record, "\t")
		fields := strings.Split(header, " ")
		if len(fields) != 4 {
			return nil, fmt.Errorf("git printed an index entry that cannot be read: %q", record)
		}
		files[i] = Indexed{Entry{fields[1], fields[2]}, path, fields[0] != "H" && fields[0] != "M", fields[3] != "0"}
	}
	return files, err
}

// SetHidden turns git's skip-worktree mark on or off for tracked files.
func (r *Repo) SetHidden(paths []string, hidden bool) error {
	if len(paths) == 0 {
		return nil
	}
	flags := []string{"--no-skip-worktree", "--no-assume-unchanged"} // git takes one at a time
	if hidden {
		flags = []string{"--skip-worktree"}
	}
	for _, flag := range flags {
		if err := r.Git("update-index", flag, "-z", "--stdin").Input(strings.Join(paths, "\x00") + "\x00").Run(); err != nil {
			return err
		}
	}
	return nil
}

// CheckOutMissing writes those of the tracked paths that the work tree lacks.
func (r *Repo) CheckOutMissing(paths []string) error {
	if paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return files.Has(r.Path(path)) }); len(paths) == 0 {
		return nil
	}
	return r.Git("checkout-index", "--index", "-z", "--stdin").Input(strings.Join(paths, "\x00") + "\x00").Run()
}

// FilesUnder lists what git would add of a folder, if it tracked nothing.
func (r *Repo) FilesUnder(folder string) ([]string, error) {
	noIndex := "GIT_INDEX_FILE=" + filepath.Join(r.Dir, "memory-no-index")
	return r.Git("ls-files", "-z", "--others", "--exclude-standard", "--", Literal(folder+"/")).Env(noIndex).Records()
}

// Filtered lists those of paths that a filter other than Git LFS rewrites on their way into git.
func (r *Repo) Filtered(paths []string) (filtered []string, err error) {
	if len(paths) == 0 {
		return nil, nil
	}
	fields, err := r.Git("check-attr", "-z", "--stdin", "filter").Input(strings.Join(paths, "\x00") + "\x00").Records()
	if err != nil {
		return nil, err
	}
	config, err := r.Config()
	for record := range slices.Chunk(fields, 3) {
		if name := record[len(record)-1]; err == nil && name != "lfs" && config.Get("filter."+name+".clean")+config.Get("filter."+name+".process") != "" {
			filtered = append(filtered, record[0])
		}
	}
	return filtered, err
}
