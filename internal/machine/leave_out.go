package machine

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/harness"
)

// answersTo reports whether the owner can mean this memory by a word: its name, the end
// of that, its harness, its folder, or its project's path or last folder.
func (m Member) answersTo(word string) bool {
	place, _ := filepath.Abs(word)
	return word != "" && (slices.Contains([]string{m.Name, path.Base(m.Name), m.Harness}, word) || m.Project != "" && filepath.Base(m.Project) == word ||
		slices.Contains([]string{m.Folder, m.Project}, files.Real(place)))
}

// isKeptOutBy goes by the name too, so that a project stays out when it moves.
func (m Member) isKeptOutBy(entry Member) bool {
	if entry.Name == "" {
		return entry.Harness == m.Harness
	}
	return entry.Name == m.Name || entry.Folder != "" && entry.Folder == m.Folder
}

func (d *Device) leavesOut(m Member) bool { return slices.ContainsFunc(d.LeftOut, m.isKeptOutBy) }

// letIn takes back an earlier leaveOut.
func (d *Device) letIn(words []string) error {
	for _, word := range words {
		if !slices.ContainsFunc(d.LeftOut, func(m Member) bool { return m.answersTo(word) }) {
			return noSuchMemory("no memory that was left out", word).Hint("git memory status --all")
		}
		d.LeftOut = slices.DeleteFunc(d.LeftOut, func(m Member) bool { return m.answersTo(word) })
	}
	return nil
}

// leaveOut returns the candidates that are left. A word that means nothing is an
// error, since a slip would otherwise send what the owner wants kept here.
func (d *Device) leaveOut(words []string, candidates []candidate) ([]candidate, error) {
	known := slices.Concat(d.Memories, d.LeftOut)
	for _, c := range candidates {
		known = append(known, c.Member)
	}
	for _, m := range d.waiting() {
		if !slices.ContainsFunc(known, func(here Member) bool { return here.Name == m.Name }) {
			known = append(known, m)
		}
	}
	for _, word := range words {
		meant := slices.DeleteFunc(slices.Clone(known), func(m Member) bool { return !m.answersTo(word) })
		if h, unknown := harness.Named(word); unknown == nil && h.Name == word {
			meant = append([]Member{{Harness: word}}, meant...)
		} else if len(meant) == 0 {
			return nil, noSuchMemory("no memory", word).Hint("git memory init URL --all --dry-run  # lists this device's")
		}
		for _, m := range meant {
			d.drop(m)
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return d.leavesOut(c.Member) }), nil
}

func (d *Device) drop(m Member) {
	if d.Memories = slices.DeleteFunc(d.Memories, at(m.Folder)); !d.leavesOut(m) {
		d.LeftOut = append(d.LeftOut, m)
	}
}

func noSuchMemory(among, word string) *fault.Error {
	return fault.Usage("no_such_memory", among+" is called "+word).Reassure("nothing was changed")
}

// Release leaves out the memory in a folder whose guards have been taken out.
func (d *Device) Release(folder string) error {
	if !d.has(folder) {
		return nil
	}
	return d.change(func() error {
		if i := slices.IndexFunc(d.Memories, at(folder)); i >= 0 {
			d.drop(d.Memories[i])
		}
		return nil
	})
}

// Removable lists the members that belong to the chosen harness alone, or all.
func (d *Device) Removable() []Member {
	return slices.DeleteFunc(d.Members(), func(m Member) bool { return d.only != nil && (m.Kind == harness.Global || m.Harness != d.only.Name) })
}

// Retire takes memories whose guards are out off the list. With the last one goes the remote,
// and only what the owner had left out is remembered.
func (d *Device) Retire(retired []Member) error {
	return d.change(func() error {
		leftOut := slices.Clone(d.LeftOut)
		for _, m := range retired {
			d.drop(m)
		}
		if len(d.Memories) == 0 {
			d.list = list{LeftOut: leftOut}
		}
		return nil
	})
}
