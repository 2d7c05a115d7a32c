package notebook

import (
	"path"
	"slices"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
)

// Forgotten reports a delete.
type Forgotten struct {
	Action string `json:"action"`
	Ref
	InHistory bool   `json:"in_history"`       // git still holds the text
	Backup    string `json:"backup,omitempty"` // holds text that was never committed
}

// Forget removes an entry, or a whole topic file with its lines in the index.
func Forget(m *memory.Memory, name, scope string) (*Forgotten, error) {
	return write(m, func(w *writer) (*Forgotten, error) {
		e, err := w.Find(name, scope)
		if err != nil {
			return nil, err
		}
		switch w.lost = []notes.Entry{e}; e.Form {
		case notes.Unit:
			err = checkRewritable(e)
		case notes.File:
			err = w.forgetFile(e.Path)
		default:
			err = w.forgetEntry(e)
		}
		if err != nil {
			return nil, err
		}
		report := &Forgotten{Action: "delete", Ref: w.Ref(e), InHistory: e.Scope != notes.Session}
		report.Backup, err = w.commit("Forget "+e.ID, []notes.Entry{e})
		return report, err
	})
}

func (w *writer) forgetEntry(e notes.Entry) error {
	copies, err := w.versionsOf(e)
	if err != nil {
		return err
	}
	if err := w.remove(copies...); err != nil {
		return err
	}
	for _, c := range copies {
		if c.Marked && c.Kind != notes.Pointer && c.Scope != notes.Session && !c.Time.IsZero() {
			if err := w.draft.Put(c.Tombstone(), []byte(notes.TombstoneContent)); err != nil {
				return err
			}
		}
	}
	return nil
}

// forgetFile also removes each list item of the index that opens with a link to the file.
func (w *writer) forgetFile(file string) error {
	for _, indexPath := range slices.Compact([]string{w.ceiling().Path, path.Join(path.Dir(file), path.Base(w.ceiling().Path))}) {
		index, err := w.read(indexPath)
		if err != nil {
			return err
		}
		pointers := slices.DeleteFunc(slices.Clone(index.Entries), func(e notes.Entry) bool {
			links := e.Links()
			return e.Form != notes.Item || e.Text[0] != '[' || len(links) == 0 || path.Join(path.Dir(indexPath), links[0].Target) != file
		})
		w.lost = append(w.lost, pointers...)
		if err := w.remove(pointers...); err != nil {
			return err
		}
	}
	return w.draft.Delete(file)
}
