package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git/internal/run"
)

// EditTree stores the tree of base ("" for none) with some files replaced, or
// removed where the entry is zero. The index and the work tree are not touched.
func (r *Repo) EditTree(base string, files map[string]Entry) (string, error) {
	if len(files) == 0 && base != "" {
		return r.Objects.Resolve(treeOf(base))
	}
	return r.scratchTree(base, func(index string) error {
		return r.updateIndex(files).Env(index).Run()
	})
}

// SnapshotTree stores the work tree as `git add -A` on top of base would,
// plus the ignored files in alsoIgnored, less except. The index is not touched.
func (r *Repo) SnapshotTree(base string, alsoIgnored []string, except ...string) (string, error) {
	return r.scratchTree(base, func(index string) error {
		untracked, err := r.git("ls-files", "-z", "--others", "--exclude-standard").Env(index).Records()
		if err != nil {
			return err
		}
		nested := slices.DeleteFunc(untracked, func(path string) bool { return !strings.HasSuffix(path, "/") })
		if err := r.addAll(Addition{Except: append(nested, except...)}, index); err != nil || len(alsoIgnored) == 0 {
			return err
		}
		return r.git("add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul").Input(nulTerminated(literals(alsoIgnored)[1:])).Env(index).Run()
	})
}

// An Addition qualifies `git add --all`.
type Addition struct {
	// Except are left as they are. A nested repo belongs here, since git may give up at it.
	Except []string
	// Opened are the submodules whose files are to be added in their place.
	Opened []string
}

// AddAll stages the work tree.
func (r *Repo) AddAll(addition Addition) error { return r.addAll(addition) }

// TreeAfter stores the tree that AddAll would make of base. The index is not touched.
func (r *Repo) TreeAfter(base string, addition Addition) (string, error) {
	return r.scratchTree(base, func(index string) error { return r.addAll(addition, index) })
}

func (r *Repo) addAll(addition Addition, env ...string) error {
	if len(addition.Opened) > 0 {
		if err := r.git("update-index", "--force-remove", "-z", "--stdin").Input(nulTerminated(addition.Opened)).Env(env...).Run(); err != nil {
			return err
		}
	}
	pathspecs := ":/\x00"
	for _, path := range addition.Except {
		pathspecs += exclusion(path) + "\x00"
	}
	return r.git("-c", "core.safecrlf=false", "add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul").Input(pathspecs).Env(env...).Run()
}

// exclusion escapes each byte of a file's path. Git add fails at a literal one
// that starts with an ignored folder, even though it is to be left out.
func exclusion(path string) string {
	if strings.HasSuffix(path, "/") {
		return ":(top,literal,exclude)" + path
	}
	glob := []byte(":(top,glob,exclude)")
	for _, b := range []byte(path) {
		if b != '/' {
			glob = append(glob, '\\')
		}
		glob = append(glob, b)
	}
	return string(glob)
}

func (r *Repo) scratchTree(base string, edit func(indexEnv string) error) (string, error) {
	dir, err := os.MkdirTemp(r.Dir, "memory-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	index := "GIT_INDEX_FILE=" + filepath.Join(dir, "index")
	if base != "" {
		if err := r.git("read-tree", base).Env(index).Run(); err != nil {
			return "", err
		}
	}
	if err := edit(index); err != nil {
		return "", err
	}
	return r.git("write-tree").Env(index).Line()
}

// CheckOut writes these versions under dir as git would in the work tree, with
// its line ends and filters. The index and the work tree are not touched.
func (r *Repo) CheckOut(files map[string]Entry, dir string) error {
	if len(files) == 0 {
		return nil
	}
	index := "GIT_INDEX_FILE=" + dir + ".index"
	if err := r.updateIndex(files).Env(index).Run(); err != nil {
		return err
	}
	return r.git("checkout-index", "--all", "--prefix="+dir+"/").Env(index).Run()
}

// Stage puts these versions in the index, in place of any conflict there.
func (r *Repo) Stage(files map[string]Entry) error {
	if len(files) == 0 {
		return nil
	}
	return r.updateIndex(files).Run()
}

// Place puts these versions in the index and in the work tree, over whatever
// is there. A zero entry removes the file.
func (r *Repo) Place(files map[string]Entry) error {
	if err := r.Stage(files); err != nil {
		return err
	}
	root, err := os.OpenRoot(r.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	var wanted strings.Builder
	for path, entry := range files {
		if entry.Exists() {
			wanted.WriteString(path + "\x00")
		} else if info, err := root.Lstat(path); err == nil && !info.IsDir() {
			if err := root.Remove(path); err != nil {
				return err
			}
		}
	}
	return r.git("checkout-index", "--force", "--index", "-z", "--stdin").Input(wanted.String()).Run()
}

func (r *Repo) updateIndex(files map[string]Entry) *run.Cmd {
	var removed, added strings.Builder
	for path, entry := range files {
		if entry.Exists() {
			fmt.Fprintf(&added, "%s %s 0\t%s\x00", entry.Mode, entry.ID, path)
		} else {
			fmt.Fprintf(&removed, "0 %s 0\t%s\x00", r.nullID(), path)
		}
	}
	return r.git("update-index", "--add", "--replace", "-z", "--index-info").Input(removed.String() + added.String())
}

func (r *Repo) nullID() string {
	if r.UsesSHA256() {
		return strings.Repeat("0", 64)
	}
	return strings.Repeat("0", 40)
}
