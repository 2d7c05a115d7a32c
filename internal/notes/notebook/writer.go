package notebook

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/policy"
)

// A writer is a Book that holds the lock, with the changes of one commit.
type writer struct {
	*Book
	draft  *worktree.Transaction
	device string
	local  memory.Local
	now    time.Time
	lost   []notes.Entry // whose text the draft replaces or removes
}

// write runs change under the lock. The policy is read after the lock is won.
func write[T any](m *memory.Memory, change func(*writer) (*T, error)) (*T, error) {
	d, err := worktree.Begin(m)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	b, err := Open(m)
	if err != nil {
		return nil, err
	}
	defer b.Close()
	w, err := b.writerOf(d)
	if err != nil {
		return nil, err
	}
	return change(w)
}

func (b *Book) writerOf(draft *worktree.Transaction) (*writer, error) {
	device, errDevice := b.Memory.Device()
	local, errLocal := b.Memory.Local()
	return &writer{Book: b, draft: draft, device: device, local: local, now: time.Now().UTC().Truncate(time.Millisecond)}, cmp.Or(errDevice, errLocal)
}

// read returns a note as the draft has it, to look at.
func (w *writer) read(path string) (*notes.Note, error) {
	content, _, err := w.draft.Read(path)
	return notes.Parse(path, content), err
}

// note is read for a note that is about to be edited.
func (w *writer) note(path string) (*notes.Note, error) {
	if notes.IsPlainText(path) {
		return nil, fault.Usage("cannot_edit", path+" is plain text, which git-memory only reads").
			Reassure("nothing was changed").Hint("edit " + term.PathArgument(path))
	}
	note, err := w.read(path)
	if err != nil {
		return nil, err
	} else if note.Locked == nil {
		return note, nil
	}
	remedy := "upgrade git-memory"
	if flaw, ok := errors.AsType[*notes.Flaw](note.Locked); ok {
		remedy = flaw.Remedy()
	}
	return nil, fault.Usage("cannot_edit", note.Locked.Error()).Reassure("nothing was changed").Hint(remedy + ", then run this again")
}

func (w *writer) put(path string, content []byte) error {
	if flaw := notes.Oversize(path, content); flaw != nil {
		return fault.Usage("too_large", "with this write, "+flaw.Error()).Reassure("nothing was changed").Hint(flaw.Remedy() + ", or choose another --topic")
	}
	if path == w.corpus.Session {
		return w.draft.PutLocal(path, content)
	}
	_, existed, errRead := w.draft.Read(path)
	if err := cmp.Or(errRead, w.draft.Put(path, content)); err != nil || existed || w.layout != harness.LettaRoot || !policy.IsNote(path) {
		return err
	}
	return w.linkFromFolder(path)
}

// locate finds entries again in a note that the draft may have changed.
func locate(note *notes.Note, entries ...notes.Entry) ([]notes.Entry, error) {
	type version struct {
		id, text string
		time     int64
	}
	versionOf := func(e notes.Entry) version { return version{e.ID, e.Text, e.Time.UnixNano()} }
	unclaimed := map[version][]int{}
	for i, e := range note.Entries {
		unclaimed[versionOf(e)] = append(unclaimed[versionOf(e)], i)
	}
	var found []notes.Entry
	for _, e := range entries {
		copies := unclaimed[versionOf(e)]
		if len(copies) == 0 {
			return nil, fault.Unexpected("changed_meanwhile", "another program changed "+note.Path+" during this write").
				Reassure("nothing was changed").Hint("run this again")
		}
		found = append(found, note.Entries[copies[0]])
		unclaimed[versionOf(e)] = copies[1:]
	}
	return found, nil
}

// remove takes entries out of their notes.
func (w *writer) remove(entries ...notes.Entry) error {
	paths, byPath := groupByPath(entries)
	for _, path := range paths {
		note, err := w.note(path)
		if err != nil {
			return err
		}
		found, err := locate(note, byPath[path]...)
		if err != nil {
			return err
		}
		if err := w.put(path, note.Remove(found...)); err != nil {
			return err
		}
	}
	return nil
}

// groupByPath returns the entries of each file, and the files in order of appearance.
func groupByPath(entries []notes.Entry) (paths []string, byPath map[string][]notes.Entry) {
	byPath = map[string][]notes.Entry{}
	for _, e := range entries {
		if byPath[e.Path] == nil {
			paths = append(paths, e.Path)
		}
		byPath[e.Path] = append(byPath[e.Path], e)
	}
	return paths, byPath
}

// commit ends the write. If it drops text that git never had, it first makes a
// backup, and returns its ref.
func (w *writer) commit(subject string, about []notes.Entry, trailers ...memory.Trailer) (backup string, err error) {
	w.Close() // the owner's hooks may search
	if backup, err = w.saveUncommitted(); err != nil {
		return "", err
	}
	return backup, w.draft.Commit(subject, append(w.naming(about...), trailers...)...)
}

// staysHere reports whether the note at path is one that this device keeps to itself.
func (w *writer) staysHere(path string) bool { return w.local.Has(path) }

func (w *writer) saveUncommitted() (string, error) {
	head, err := w.Memory.Head()
	if err != nil {
		return "", err
	}
	paths, byPath := groupByPath(w.lost)
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == w.corpus.Session })
	for _, path := range paths {
		file, err := w.Memory.Objects.Lookup(head, path)
		if err != nil {
			return "", err
		}
		content, err := w.Memory.Objects.Content(file)
		if err != nil {
			return "", err
		}
		committed := notes.Parse(path, content)
		_, missing := locate(committed, byPath[path]...)
		if missing != nil || byPath[path][0].Form == notes.File && committed.Body() != w.corpus.Read(path).Body() {
			backup, err := w.Memory.Backup("write", slices.DeleteFunc(paths, func(path string) bool { return !w.staysHere(path) })...)
			return backup.Ref, err
		}
	}
	return "", nil
}
