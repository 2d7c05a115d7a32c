package git

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/files"
)

func (r *Repo) objectsDir() string { return filepath.Join(r.CommonDir, "objects") }

// Quarantine makes a repo in an empty folder that can read this one's objects. What
// it stores reaches this repo only through Adopt.
func (r *Repo) Quarantine(dir string) (*Repo, error) {
	aside := Bare(dir)
	if err := aside.Init(r.UsesSHA256()); err != nil {
		return nil, err
	}
	return aside, os.WriteFile(filepath.Join(aside.objectsDir(), "info", "alternates"), []byte(r.objectsDir()+"\n"), 0o600)
}

// Adopt is UpdateRefs for objects in quarantine. They move in only once git holds
// the locks and the hooks have agreed, so a refusal leaves nothing behind.
func (r *Repo) Adopt(aside *Repo, updates ...RefUpdate) error {
	input, feed, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	defer feed.Close()
	var failure error
	err = r.updateRefs().Env("GIT_ALTERNATE_OBJECT_DIRECTORIES=" + quoted(aside.objectsDir())).Stdin(input).Stream(func(replies io.Reader) error {
		ask := func(request, want string) error {
			if _, err := io.WriteString(feed, request); err != nil {
				return err
			}
			if got, _ := io.ReadAll(io.LimitReader(replies, int64(len(want)))); string(got) != want {
				return fmt.Errorf("git update-ref answered %q", got)
			}
			return nil
		}
		// The error stays outside, or Stream would kill git while it holds the
		// locks. Git aborts by itself when its input ends before "commit".
		if failure = ask("start\n"+refCommands(updates)+"prepare\n", "start: ok\nprepare: ok\n"); failure == nil {
			failure = moveObjects(aside, r)
		}
		if failure == nil {
			failure = ask("commit\n", "commit: ok\n")
		}
		return feed.Close()
	})
	return cmp.Or(err, failure)
}

func moveObjects(from, to *Repo) error {
	store := os.DirFS(from.objectsDir())
	var names []string
	// An index makes its pack visible, so it goes after it.
	for _, pattern := range []string{"pack/*.pack", "pack/*.idx", "[0-9a-f][0-9a-f]/*"} {
		matches, err := fs.Glob(store, pattern)
		if err != nil {
			return err
		}
		names = append(names, matches...)
	}
	for _, name := range names {
		source, target := filepath.Join(from.objectsDir(), name), filepath.Join(to.objectsDir(), name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if os.Rename(source, target) == nil {
			continue
		}
		if err := files.Copy(source, target, 0o444); err != nil { // they are on different file systems
			return err
		}
	}
	return nil
}
