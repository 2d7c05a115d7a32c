package notebook

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/policy"
)

// Shares of the ceiling. Entries leave an index that is past nearlyFull, until it
// is down to roomy. The space above nearlyFull is for hand edits and for what a merge brings.
const (
	nearlyFull = 0.9
	roomy      = 0.75
)

// ceiling returns the index's path and how much of it a harness loads.
func (b *Book) ceiling() policy.Ceiling {
	standard := policy.Default().Ceilings[0]
	if b.layout != harness.FreeForm {
		if ceiling, isSet := b.rules.Ceiling(harness.LettaIndex); isSet {
			return ceiling
		}
		return policy.Ceiling{Path: harness.LettaIndex, Chars: harness.LettaNoteChars}
	}
	for _, ceiling := range b.rules.Ceilings {
		if path.Base(ceiling.Path) == standard.Path {
			return ceiling
		}
	}
	return standard
}

// A size is a text's lines, bytes and characters.
type size [3]int

func sizeOf(content []byte) size {
	lines := bytes.Count(content, []byte("\n"))
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		lines++
	}
	return size{lines, len(content), utf8.RuneCount(content)}
}

// share is 1 at the ceiling, by whichever measure comes first.
func (s size) share(c policy.Ceiling) float64 {
	share := 0.0
	for i, most := range (size{c.Lines, c.Bytes, c.Chars}) {
		if most > 0 {
			share = max(share, float64(s[i])/float64(most))
		}
	}
	return share
}

func (b *Book) fullness(content []byte) float64 { return sizeOf(content).share(b.ceiling()) }

// movable returns the entries that git-memory put in the index and may take out.
func movable(index *notes.Note) []notes.Entry {
	return slices.DeleteFunc(slices.Clone(index.Entries), func(e notes.Entry) bool {
		return !e.Marked || e.Stays || e.Form != notes.Item || index.HasNested(e)
	})
}

// makeRoom holds the index to its ceiling after a write. Short of the ceiling
// itself it moves only what this device wrote, so that two devices at work
// never take out the same lines. It returns how many entries moved.
func (w *writer) makeRoom(justWritten string) (int, error) {
	own, err := w.thin(func(e notes.Entry) bool { return e.Device == w.device && e.ID != justWritten })
	if err != nil {
		return 0, err
	}
	others, err := w.shelveUntil(1, func(notes.Entry) bool { return true })
	return own + others, err
}

// thin moves entries out of an index that is nearly full. Pointers go only if they must.
func (w *writer) thin(may func(notes.Entry) bool) (int, error) {
	content, _, err := w.draft.Read(w.ceiling().Path)
	if err != nil || w.fullness(content) <= nearlyFull {
		return 0, err
	}
	entries, err := w.shelveUntil(roomy, func(e notes.Entry) bool { return may(e) && e.Kind != notes.Pointer })
	if err != nil {
		return 0, err
	}
	pointers, err := w.shelveUntil(nearlyFull, may)
	return entries + pointers, err
}

// shelveUntil repeats, because a new shelf adds its pointer to the index.
func (w *writer) shelveUntil(goal float64, may func(notes.Entry) bool) (moved int, err error) {
	for ceiling := w.ceiling(); ; {
		content, _, err := w.draft.Read(ceiling.Path)
		left := sizeOf(content)
		if err != nil || left.share(ceiling) <= goal || w.staysHere(ceiling.Path) { // a shelf would sync
			return moved, err
		}
		index, err := w.note(ceiling.Path)
		if err != nil {
			return moved, err
		}
		var leaving []notes.Entry
		for _, e := range slices.SortedStableFunc(slices.Values(movable(index)), w.leavesFirst) {
			if may(e) && left.share(ceiling) > goal {
				leaving = append(leaving, e)
				for i, part := range sizeOf([]byte(index.Markdown(e) + "\n")) {
					left[i] -= part
				}
			}
		}
		if len(leaving) == 0 {
			return moved, nil
		}
		if err := w.shelve(index, leaving); err != nil {
			return moved, err
		}
		moved += len(leaving)
	}
}

// leavesFirst orders entries for moving out: the kinds that a prompt needs least, then the oldest.
func (w *writer) leavesFirst(a, b notes.Entry) int {
	worth := func(e notes.Entry) int {
		if e.Kind == notes.Event || e.Expired(w.now) {
			return 0
		}
		return 2 + slices.Index([]string{notes.Preference, notes.Warning, notes.Constraint, notes.Pointer}, e.Kind)
	}
	return cmp.Or(worth(a)-worth(b), a.Time.Compare(b.Time))
}

func (w *writer) shelve(index *notes.Note, entries []notes.Entry) error {
	var shelves []string
	items := map[string][]string{}
	for _, e := range entries {
		shelf, err := w.shelfFor(e)
		if err != nil {
			return err
		}
		if items[shelf] == nil {
			shelves = append(shelves, shelf)
		}
		items[shelf] = append(items[shelf], index.Markdown(e))
	}
	for _, shelf := range shelves {
		if err := w.appendTo(shelf, items[shelf]...); err != nil {
			return err
		}
	}
	if err := w.put(index.Path, index.Remove(entries...)); err != nil {
		return err
	}
	for _, shelf := range shelves {
		if err := w.pointTo(shelf, ""); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) overflowWarning() string {
	index := w.ceiling().Path
	if content, _, err := w.draft.Read(index); err != nil || w.fullness(content) <= 1 {
		return ""
	}
	return fmt.Sprintf("the lines written by hand take %s past its ceiling, so its end is not loaded", index)
}
