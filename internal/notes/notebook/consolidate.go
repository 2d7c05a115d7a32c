package notebook

import (
	"fmt"
	"path"
	"slices"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/term"
)

// Consolidation reports what Consolidate did, or would do.
type Consolidation struct {
	DryRun  bool     `json:"dry_run"`
	Merged  []Merge  `json:"merged"`
	Moved   int      `json:"moved"` // entries that left the index
	Paths   []string `json:"paths"`
	Backup  string   `json:"backup,omitempty"`
	Warning string   `json:"warning,omitempty"`
}

// A Merge is an entry that was removed because another stands for it.
type Merge struct {
	Ref
	Into   string `json:"into,omitempty"`
	Reason string `json:"reason"`
}

// Consolidate removes duplicates and brings the index back under its ceiling.
func Consolidate(m *memory.Memory, dryRun bool) (*Consolidation, error) {
	return write(m, func(w *writer) (*Consolidation, error) {
		all, err := w.all()
		if err != nil {
			return nil, err
		}
		report := &Consolidation{DryRun: dryRun, Merged: []Merge{}}
		onlyHere := map[string]bool{}
		for _, e := range all {
			onlyHere[e.ID] = onlyHere[e.ID] || w.staysHere(e.Path)
		}
		for _, d := range w.redundant(all) {
			if onlyHere[d.into] && !w.staysHere(d.entry.Path) { // the other devices would have neither
				continue
			}
			w.lost = append(w.lost, d.entry)
			report.Merged = append(report.Merged, Merge{w.Ref(d.entry), d.into, d.reason})
		}
		if err := w.remove(w.lost...); err != nil {
			return nil, err
		}
		if report.Moved, err = w.restoreCeiling(all); err != nil {
			return nil, err
		}
		report.Paths, report.Warning = w.draft.Paths(), w.overflowWarning()
		if !dryRun {
			synced := slices.DeleteFunc(slices.Clone(w.lost), func(e notes.Entry) bool { return e.Scope == notes.Session })
			report.Backup, err = w.commit(fmt.Sprintf("Consolidate: %d merged, %d moved", len(report.Merged), report.Moved), synced)
		}
		return report, err
	})
}

func (w *writer) restoreCeiling(all []notes.Entry) (int, error) {
	anyones := func(notes.Entry) bool { return true }
	thinned, err := w.thin(anyones)
	if err != nil {
		return 0, err
	}
	cut, err := w.cutTail()
	if err != nil {
		return thinned, err
	}
	// Writes found no room for their pointers while the index was full.
	files, _ := groupByPath(slices.DeleteFunc(all, func(e notes.Entry) bool { return !e.Marked || e.Stays }))
	if cut > 0 {
		files = slices.Concat([]string{w.overflowPath()}, files, w.draft.Paths())
	}
	for _, file := range files {
		if file == w.overflowPath() || path.Dir(file) == w.beside(topicsFolder) && path.Base(file) != folderIndex {
			if err := w.pointTo(file, ""); err != nil {
				return 0, err
			}
		}
	}
	more, err := w.thin(anyones)
	return thinned + cut + more, err
}

// cutTail is the last resort, for an index that the owner's own lines overfill.
// Its end, which no harness loads, moves as it stands to the file beside it.
func (w *writer) cutTail() (moved int, err error) {
	file := w.ceiling().Path
	content, _, err := w.draft.Read(file)
	if err != nil || w.fullness(content) <= 1 || w.isPersona(file) || w.staysHere(file) {
		return 0, err
	}
	index, err := w.note(file)
	if err != nil {
		return 0, err
	}
	head, tail, moved := index.Split(func(head []byte) bool { return w.fullness(head) <= nearlyFull })
	if moved == 0 {
		return 0, nil
	}
	if err := w.appendTo(w.overflowPath(), tail); err != nil {
		return 0, err
	}
	return moved, w.put(file, head)
}

// Due returns why the memory needs Consolidate, or "". It reads only the index.
func Due(m *memory.Memory) (string, error) {
	b, err := Open(m)
	if err != nil {
		return "", err
	}
	index := b.corpus.Read(b.ceiling().Path)
	switch fullness := b.fullness(index.Remove()); {
	case fullness > 1:
		return index.Path + " is over its ceiling", nil
	case fullness > nearlyFull && len(movable(index)) > 0:
		return index.Path + " is nearly full", nil
	}
	if n := len(b.redundant(index.Entries)); n > 0 {
		return index.Path + " has " + term.Count(n, "duplicate"), nil
	}
	return "", nil
}
