package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/term"
)

// A Turn is what one author did on one device in one day.
type Turn struct {
	Day            time.Time // its start, in this device's time zone
	Device, Author string
	Notes          []Note
	Others         []string // the files that are not notes
	ProgramFiles   int

	last time.Time
}

// A Note is the changes to one file, in the order in which they were made.
type Note struct {
	Path    string
	Changes []Change
}

func dayOf(t time.Time) time.Time {
	year, month, day := t.Local().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.Local)
}

// Turns groups the log by day and device, the newest first, with the persona's changes apart.
func (l *Log) Turns() (persona, rest []Turn) {
	end := 0
	for end < len(l.Changes) && l.Changes[end].Persona {
		end++
	}
	return turnsOf(l.Changes[:end], nil, nil), turnsOf(l.Changes[end:], l.Others, l.programs)
}

func turnsOf(changes []Change, others, programs []OtherFile) (turns []Turn) {
	type who struct {
		day            time.Time
		device, author string
	}
	type work struct {
		notes            map[string][]Change
		others, programs []OtherFile
		last             time.Time
	}
	all := map[who]*work{}
	of := func(s Stamp) *work {
		key := who{dayOf(s.Time), s.Device, s.Author}
		if all[key] == nil {
			all[key] = &work{notes: map[string][]Change{}}
		}
		if s.Time.After(all[key].last) {
			all[key].last = s.Time
		}
		return all[key]
	}
	for end := len(changes); end > 0; { // the oldest commit first, and its changes in their own order
		start := end - 1
		for start > 0 && changes[start-1].Rev == changes[start].Rev {
			start--
		}
		notes := of(changes[start].Stamp).notes
		for _, c := range changes[start:end] {
			notes[c.Path] = append(notes[c.Path], c)
		}
		end = start
	}
	for _, file := range others {
		w := of(file.Stamp)
		w.others = append(w.others, file)
	}
	for _, file := range programs {
		w := of(file.Stamp)
		w.programs = append(w.programs, file)
	}
	for key, w := range all {
		turn := Turn{Day: key.day, Device: key.device, Author: key.author, Others: pathsOf(w.others), ProgramFiles: len(pathsOf(w.programs)), last: w.last}
		for _, path := range slices.Sorted(maps.Keys(w.notes)) {
			turn.Notes = append(turn.Notes, Note{path, w.notes[path]})
		}
		turns = append(turns, turn)
	}
	slices.SortFunc(turns, func(a, b Turn) int {
		return cmp.Or(b.last.Compare(a.last), strings.Compare(a.Device, b.Device), strings.Compare(a.Author, b.Author))
	})
	return turns
}

func pathsOf(files []OtherFile) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Who gives "Ada on laptop", or the author alone if the commits name no device.
func Who(author, device string) string {
	if device == "" {
		return author
	}
	return author + " on " + device
}

// Counts are the numbers of changes of each kind.
type Counts struct{ Added, Changed, Removed int }

// Add counts the changes of a turn.
func (n *Counts) Add(t Turn) {
	for _, note := range t.Notes {
		for _, c := range note.Changes {
			switch c.Change {
			case Added:
				n.Added++
			case Changed:
				n.Changed++
			default:
				n.Removed++
			}
		}
	}
}

// Sum is the number of all changes.
func (n Counts) Sum() int { return n.Added + n.Changed + n.Removed }

// String gives "2 added, 1 removed", or "" for none.
func (n Counts) String() string {
	var parts []string
	for i, count := range []int{n.Added, n.Changed, n.Removed} {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", []string{Added, Changed, Removed}[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// Folded puts into a line or two the files that are not shown.
func (t Turn) Folded() (lines []string) {
	const mostNamed = 5
	if len(t.Others) > 0 {
		lines = append(lines, "other files: "+strings.Join(term.Abridge(t.Others, mostNamed), ", "))
	}
	if t.ProgramFiles > 0 {
		lines = append(lines, term.Count(t.ProgramFiles, "program-written file"))
	}
	return lines
}

// Sections cuts the changes wherever they stand under another heading.
func (n Note) Sections() (sections [][]Change) {
	start := 0
	for i := range n.Changes {
		if i+1 == len(n.Changes) || n.Changes[i+1].Section != n.Changes[i].Section {
			sections, start = append(sections, n.Changes[start:i+1]), i+1
		}
	}
	return sections
}
