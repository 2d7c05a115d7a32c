package git

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// Indexed is one tracked file, or one side of its conflict.
type Indexed struct {
	Entry
	Path string
	// Stage is 0, or in a conflict 1 for the base, 2 for ours and 3 for theirs.
	Stage int
	// Hidden says that git does not look at the file in the work tree.
	Hidden bool
}

// Git replaces the index and never writes into it, so a list holds while the file is the same.
type indexCache struct {
	file  fs.FileInfo
	files []Indexed
}

// Index lists the tracked files. The caller must not change the list.
func (r *Repo) Index() ([]Indexed, error) {
	file, _ := os.Stat(cmp.Or(os.Getenv("GIT_INDEX_FILE"), filepath.Join(r.Dir, "index")))
	if old := r.index.file; os.SameFile(old, file) && old.ModTime().Equal(file.ModTime()) && old.Size() == file.Size() {
		return r.index.files, nil
	}
	listed, err := parseIndex(r.git("ls-files", "-z", "-v", "--stage").Records())
	if err == nil {
		r.index = indexCache{file, listed}
	}
	return listed, err
}

// parseIndex reads "[TAG] MODE ID STAGE\tPATH" records.
func parseIndex(records []string, err error) ([]Indexed, error) {
	listed := make([]Indexed, len(records))
	for i, record := range records {
		header, path, _ := strings.Cut(record, "\t")
		fields, hidden := strings.Split(header, " "), false
		if len(fields) == 4 {
			fields, hidden = fields[1:], fields[0] != "H" && fields[0] != "M"
		}
		if len(fields) != 3 || !slices.Contains([]string{"0", "1", "2", "3"}, fields[2]) {
			return nil, fmt.Errorf("git printed an index entry that cannot be read: %q", record)
		}
		listed[i] = Indexed{Entry{fields[0], fields[1]}, path, int(fields[2][0] - '0'), hidden}
	}
	return listed, err
}

// Unstage makes the index what HEAD is, and ends a merge. The work tree is not touched.
func (r *Repo) Unstage() error { return r.git("reset", "--quiet").Run() }

// Refresh has git note which files are as the index has them, so that it need not read them again.
func (r *Repo) Refresh() { _ = r.git("update-index", "-q", "--unmerged", "--refresh").Run() }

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
		if err := r.git("update-index", flag, "-z", "--stdin").Input(nulTerminated(paths)).Run(); err != nil {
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
	return r.git("checkout-index", "--index", "-z", "--stdin").Input(nulTerminated(paths)).Run()
}

// Filtered lists those of paths that a filter other than Git LFS rewrites on their way into git.
func (r *Repo) Filtered(paths []string) (filtered []string, err error) {
	if len(paths) == 0 {
		return nil, nil
	}
	fields, err := r.git("check-attr", "-z", "--stdin", "filter").Input(nulTerminated(paths)).Records()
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
