package notebook

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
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
	past.Versions = append(past.Versions, versions...)
	if err == nil && len(copies)+len(versions) == 0 {
		err = fault.Usage("no_such_entry", "no file, id or key is or was called "+name).Hint("git memory search QUERY", "git memory list")
	}
	return past, err
}

// Describe adds to each version what it changed, and makes it fit to print.
func (b *Book) Describe(past *Past) error {
	if past.trail != nil {
		return past.trail.Describe(past.Versions)
	}
	return history.Describe(b.Memory, past.Versions, b.isSignpost)
}

// Log tells the news of the whole memory, or of the file or folder at name.
func (b *Book) Log(name string, q history.Query) (*history.Log, error) {
	if q.IsOurs = b.isSignpost; name != "" {
		place, err := b.placeInHistory(name)
		if err != nil {
			return nil, err
		}
		q.Paths = []string{place}
	}
	return history.Read(b.Memory, q)
}

func (b *Book) placeInHistory(name string) (string, error) {
	head, err := b.Memory.Head()
	places := b.pathsFor(name)
	if name == "." { // from the project's folder too
		places = append(places, ".")
	}
	for _, place := range places {
		if files.Has(b.Memory.Path(place)) || err != nil {
			return place, err
		}
	}
	for _, place := range places {
		if head == "" {
			break
		}
		if commits, err := b.Memory.Log(head, []string{place}); err != nil || len(commits) > 0 {
			return place, err
		}
	}
	return "", fault.Usage("bad_path", "no file or folder of this memory is or was called "+name).Hint("git memory log", "git memory list")
}

// isSignpost tells the lines that only lead to where entries were put.
func (b *Book) isSignpost(e notes.Entry) bool {
	if e.Form == notes.File {
		return b.shelfTrigger(e.Path) != "" && strings.Contains(e.Text, b.shelfTrigger(e.Path))
	}
	if !strings.HasPrefix(e.Text, "[") {
		return false
	}
	return slices.ContainsFunc(e.Links(), func(link notes.Link) bool {
		trigger := b.shelfTrigger(path.Join(path.Dir(e.Path), link.Target))
		return e.Marked && e.Kind == notes.Pointer || trigger != "" && strings.HasSuffix(e.Text, ") — "+trigger)
	})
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
