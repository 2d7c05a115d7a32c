package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
)

// Repo is a git repository on disk. All its paths are absolute.
type Repo struct {
	Root      string // the top of the work tree; "" in a bare repo
	Dir       string // the git directory of this work tree
	CommonDir string // the git directory that linked work trees share

	Objects *Store

	config *Config
}

// At is the repo with these folders. No process starts until it is used.
func At(root, dir, commonDir string) *Repo {
	r := &Repo{Root: root, Dir: dir, CommonDir: commonDir}
	r.Objects = &Store{openBackend(r), map[string]Object{}}
	return r
}

// Bare is the repo of a git directory, without a work tree.
func Bare(dir string) *Repo { return At("", dir, dir) }

// Close ends the processes that reading started.
func (r *Repo) Close() { r.Objects.Close() }

// Open finds the repo that holds dir. The error has the code "not_a_repo" when
// there is none.
func Open(dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if repo := openOrdinary(dir); repo != nil {
		return repo, nil
	}
	// --show-toplevel goes last because it fails in a bare repo.
	paths, err := Command(dir, "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel").Lines()
	switch {
	case len(paths) == 3:
		return At(filepath.Clean(paths[2]), filepath.Clean(paths[0]), filepath.Clean(paths[1])), nil
	case len(paths) == 2:
		return At("", filepath.Clean(paths[0]), filepath.Clean(paths[1])), nil
	case strings.Contains(Stderr(err), "not a git repository"):
		return nil, fault.Usage("not_a_repo", dir+" is not in a memory repo").Hint("git memory init", "git memory join URL")
	case err == nil:
		return nil, fmt.Errorf("git cannot locate the repo of %s", dir)
	}
	return nil, err
}

// openOrdinary saves a process in the case that hooks always meet: dir is the
// top of a work tree, with its git directory inside.
func openOrdinary(dir string) *Repo {
	if os.Getenv("GIT_WORK_TREE") != "" || os.Getenv("GIT_COMMON_DIR") != "" {
		return nil
	}
	if named := os.Getenv("GIT_DIR"); named != "" && named != ".git" && named != filepath.Join(dir, ".git") {
		return nil
	}
	root, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil
	}
	gitDir := filepath.Join(root, ".git")
	if head, err := os.Stat(filepath.Join(gitDir, "HEAD")); err != nil || !head.Mode().IsRegular() {
		return nil
	}
	return At(root, gitDir, gitDir)
}

// Git prepares a git command that runs at the top of the repo.
func (r *Repo) Git(args ...string) *Cmd {
	if r.Root == "" {
		return Command(r.Dir, args...).Env("GIT_DIR=" + r.Dir)
	}
	cmd := Command(r.Root, args...)
	if os.Getenv("GIT_DIR") != "" {
		cmd.Env("GIT_DIR=" + r.Dir) // the inherited one may be relative to another folder
	}
	return cmd
}

// Path is the place on disk of a slash path in the work tree.
func (r *Repo) Path(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }

// HasFile reports whether this work tree's git directory holds name, such as
// MERGE_HEAD.
func (r *Repo) HasFile(name string) bool { return files.Has(filepath.Join(r.Dir, name)) }

// Rebasing reports whether a rebase is under way.
func (r *Repo) Rebasing() bool { return r.HasFile("rebase-merge") || r.HasFile("rebase-apply") }

// Merging reports whether a merge is waiting for its commit.
func (r *Repo) Merging() bool { return r.HasFile("MERGE_HEAD") }

// Branch is the short name of the current branch, or "" on a detached HEAD.
func (r *Repo) Branch() (string, error) {
	// The file saves a process, except under reftable, where it holds a dummy.
	head, _ := os.ReadFile(filepath.Join(r.Dir, "HEAD"))
	if name, ok := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/"); ok && name != ".invalid" {
		return name, nil
	}
	ref, err := r.Git("symbolic-ref", "--quiet", "HEAD").Line()
	if ExitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}
