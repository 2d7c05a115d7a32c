package notebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search"
	"github.com/git-memory/git-memory/internal/term"
)

// Find returns the active entry with an id or a key. Where several scopes have
// the key and scope is "", the narrowest wins.
func (b *Book) Find(name, scope string) (notes.Entry, error) {
	found, err := b.named(name, scope)
	if err != nil {
		return notes.Entry{}, err
	}
	isUnit := func(e notes.Entry) bool { return e.Form == notes.Unit }
	switch {
	case len(found) > 1 && slices.ContainsFunc(found, isUnit): // each root of dynamic memory chooses its own ids
		paths, _ := groupByPath(found)
		return notes.Entry{}, fault.Usage("ambiguous", name+" names more than one entry").Detail(paths...).
			Hint("name a note's entry by its id, and a unit with: git memory dynamic --root DIR show ID")
	case len(found) > 0:
		return found[0], nil
	case !notes.ForgottenAt(b.Memory.Root, name).IsZero():
		return notes.Entry{}, fault.Usage("no_such_entry", "the entry "+name+" was forgotten").
			Hint("git memory history "+term.ShellQuote(name), "git memory rollback "+term.ShellQuote(name)+" --to REV")
	}
	return notes.Entry{}, fault.Usage("no_such_entry", "no entry has the id or key "+name).Hint("git memory search QUERY", "git memory list")
}

// named returns the active entries with an id or a key, narrowest scope first.
func (b *Book) named(name, scope string) ([]notes.Entry, error) {
	copies, err := b.copies(name)
	if err != nil {
		return nil, err
	}
	found, _ := b.sift(copies)
	found = slices.DeleteFunc(found, func(e notes.Entry) bool { return scope != "" && e.Scope != scope })
	slices.SortStableFunc(found, func(x, y notes.Entry) int {
		return slices.Index(notes.Scopes(), x.Scope) - slices.Index(notes.Scopes(), y.Scope)
	})
	return found, nil
}

// copies returns all that has an id or a key, active or not, newest first.
func (b *Book) copies(name string) ([]notes.Entry, error) {
	ix, err := b.open()
	if err != nil {
		return nil, err
	}
	return ix.Named(name)
}

// sharingName returns e, and every other line with its id or key.
func (b *Book) sharingName(e notes.Entry) ([]notes.Entry, error) {
	copies, err := b.copies(cmp.Or(e.Key, e.ID))
	if err == nil && e.Key != "" { // it may have had no key at first
		var byID []notes.Entry
		byID, err = b.copies(e.ID)
		copies = append(copies, slices.DeleteFunc(byID, func(c notes.Entry) bool { return c.Key == e.Key })...)
	}
	copies = slices.DeleteFunc(copies, func(c notes.Entry) bool {
		return c.Place() == e.Place() || !c.Marked || !e.Marked || c.ID != e.ID && (c.Key != e.Key || c.Scope != e.Scope)
	})
	return append([]notes.Entry{e}, copies...), err
}

// List returns every active entry, in the order of files and lines.
func (b *Book) List() ([]notes.Entry, error) {
	all, err := b.all()
	active, _ := b.sift(all)
	return active, err
}

// ListUnder is List for one file or folder. "" is the whole memory.
func (b *Book) ListUnder(name string) ([]notes.Entry, error) {
	entries, err := b.List()
	places := b.pathsFor(name)
	return slices.DeleteFunc(entries, func(e notes.Entry) bool {
		return name != "" && !slices.ContainsFunc(places, func(place string) bool { return place == "." || strings.HasPrefix(e.Path+"/", place+"/") })
	}), err
}

func (b *Book) all() ([]notes.Entry, error) {
	ix, err := b.open()
	if err != nil {
		return nil, err
	}
	paths, err := ix.Paths()
	byNote := make([][]notes.Entry, len(paths))
	for i, path := range paths {
		byNote[i] = b.corpus.Read(path).Entries
	}
	return slices.Concat(byNote...), err
}

// sift separates the active entries from those that are superseded, forgotten or
// mere copies.
func (b *Book) sift(entries []notes.Entry) (active, dead []notes.Entry) {
	names := func(e notes.Entry) []string {
		if e.Key == "" {
			return []string{e.ID}
		}
		return []string{e.ID, e.Scope + " " + e.Key}
	}
	latest := map[string]notes.Entry{}
	for _, e := range entries {
		for _, name := range names(e) {
			if rival, known := latest[name]; e.Marked && (!known || e.Supersedes(rival)) {
				latest[name] = e
			}
		}
	}
	seen := map[string]bool{}
	active = make([]notes.Entry, 0, len(entries))
	for _, e := range entries {
		if e.Marked {
			superseded := slices.ContainsFunc(names(e), func(name string) bool { return latest[name].Supersedes(e) })
			if superseded || seen[e.ID+e.Text] || e.Forgotten(b.Memory.Root) {
				dead = append(dead, e)
				continue
			}
			seen[e.ID+e.Text] = true
		}
		active = append(active, e)
	}
	return active, dead
}

// EntryOf returns the entry that holds a result, unless its file has just changed.
func (b *Book) EntryOf(r search.Result) (notes.Entry, bool) {
	if entries := b.corpus.EntriesOf([]search.Result{r}); len(entries) > 0 {
		return entries[0], true
	}
	return notes.Entry{}, false
}

// Whole returns all of an entry's text: for a topic file, its body too.
func (b *Book) Whole(e notes.Entry) string {
	if e.Form != notes.File {
		return e.Text
	}
	return e.Text + "\n\n" + b.corpus.Read(e.Path).Body()
}
