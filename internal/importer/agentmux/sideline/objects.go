package sideline

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/git"
)

func moveObjects(from, to *git.Repo) error {
	store := os.DirFS(objectsOf(from))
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
		source, target := filepath.Join(objectsOf(from), name), filepath.Join(objectsOf(to), name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if os.Rename(source, target) == nil {
			continue
		}
		if err := copyAcross(source, target); err != nil {
			return err
		}
	}
	return nil
}

// copyAcross stands in for a rename between file systems. git gc knows the
// temporary name, should a kill leave it.
func copyAcross(source, target string) error {
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.CreateTemp(filepath.Dir(target), "tmp_obj_")
	if err != nil {
		return err
	}
	defer os.Remove(out.Name())
	_, err = io.Copy(out, in)
	if err = errors.Join(err, out.Chmod(0o444), out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(out.Name(), target)
}
