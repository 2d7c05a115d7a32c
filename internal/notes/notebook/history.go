package notebook

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/history"
)

// A Past is the versions of a file or an entry, newest first.
type Past struct {
	ID       string            `json:"id,omitempty"`
	Path     string            `json:"path,omitempty"`
	Versions []history.Version `json:"versions"`

	trail *history.Trail // nil for a file
}

// History returns the versions of a file, or else of the entry with that id or key.
func (b *Book) History(name string) (*Past, error) {
	for _, file := range b.pathsFor(name) {
		versions, err := history.OfFile(b.Memory, file)
		if info, missing := os.Lstat(b.Memory.Path(file)); err != nil || len(versions) > 0 || missing == nil && !info.IsDir() {
			return &Past{Path: file, Versions: versions}, err
		}
	}
	copies, err := b.copies(name)
	if err != nil {
		return nil, err
	}
	if len(copies) > 0 && (copies[0].Form == notes.File || copies[0].Form == notes.Unit) {
		versions, err := history.OfFile(b.Memory, copies[0].Path)
		return &Past{ID: name, Path: copies[0].Path, Versions: versions}, err
	}
	past := &Past{ID: name, Versions: []history.Version{}}
	paths, _ := groupByPath(copies)
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == b.corpus.Session })
	if past.trail, err = history.Follow(b.Memory, name, paths); err != nil {
		return nil, err
	}
	versions, err := past.trail.Versions()
	for _, v := range versions {
		v.Text = b.Redact(v.Text)
		past.Versions = append(past.Versions, v)
	}
	if err == nil && len(copies)+len(versions) == 0 {
		err = fault.Usage("no_such_entry", "no file, id or key is or was called "+name).Hint("git memory search QUERY", "git memory list")
	}
	return past, err
}

// pathsFor reads name from the current folder, then from the top, as reports print it.
func (b *Book) pathsFor(name string) []string {
	fromHere := name
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(name) {
		here, _ = filepath.EvalSymlinks(here)
		fromHere = filepath.Join(here, name)
	}
	fromHere, _ = filepath.Rel(b.Memory.Root, fromHere) // "" is not local
	var paths []string
	for _, file := range []string{fromHere, filepath.Clean(name)} {
		if filepath.IsLocal(file) && (file != "." || file == fromHere) {
			paths = append(paths, filepath.ToSlash(file))
		}
	}
	return slices.Compact(paths)
}
