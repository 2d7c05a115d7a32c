// Package conflict knows which files of a stopped merge still await the owner.
//
// Our merges leave no markers, so a file in conflict looks finished, and git
// forgets the conflict at the first `git add`. This package does not: a file is
// open until resolve has marked it.
package conflict

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Conflict is one file, in the version that both sides started from, this
// device's and the remote's.
type Conflict struct {
	Path string
	git.Sides
	Persona bool
	// Twin is the name that the other side gave the same note.
	Twin string
}

// State is a stopped merge, or the stopped return of stashed edits.
type State struct {
	Commits // where they are known
	// Stashed says that Mine is a stash.
	Stashed bool
	Open    []Conflict
	// Decided maps each file that resolve has marked to the version it chose.
	Decided map[string]git.Entry
}

// Load finds the conflicts that are open now. Those of a rebase are not ours to settle.
func Load(m *memory.Memory) (State, error) {
	if m.Rebasing() {
		return State{}, nil
	}
	var state State
	found, err := m.Unmerged()
	if err == nil && m.Merging() {
		err = state.findInMerge(m, found)
	} else if err == nil {
		err = state.findInStash(m, found)
	}
	if err != nil || len(found) == 0 {
		return state, err
	}
	if state.Decided, err = loadDecided(m, state.key()); err != nil {
		return State{}, err
	}
	return state.with(m, found)
}

// with opens each conflict that is not settled.
func (s State) with(m *memory.Memory, found git.Conflicts) (State, error) {
	rules, err := m.Policy()
	if err != nil {
		return State{}, err
	}
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if _, settled := s.Decided[path]; settled {
			continue
		}
		c := Conflict{Path: path, Sides: found[path]}
		persona, err := m.Persona().Filter(rules, []git.Change{{Path: path, Old: c.Base, New: c.Mine}, {Path: path, New: c.Theirs}})
		if err != nil {
			return State{}, err
		}
		c.Persona, c.Twin = len(persona) > 0, twinOf(c, found)
		s.Open = append(s.Open, c)
	}
	return s, nil
}

// Within lists the open conflicts at or under some paths, less those that a
// decision on another of them settles. Each path has to name one.
func (s State) Within(places []string) ([]Conflict, error) {
	for _, place := range places {
		if !slices.ContainsFunc(s.Open, func(c Conflict) bool { return memory.IsWithin(c.Path, []string{place}) }) {
			return nil, fault.Usage("no_conflict", place+" is not in conflict").Hint("git memory review")
		}
	}
	named := slices.DeleteFunc(slices.Clone(s.Open), func(c Conflict) bool { return !memory.IsWithin(c.Path, places) })
	follows := map[string]bool{}
	for _, c := range named {
		if follows[c.Path] {
			continue
		}
		for _, other := range s.Following(c) {
			follows[other.Path] = true
		}
	}
	return slices.DeleteFunc(named, func(c Conflict) bool { return follows[c.Path] }), nil
}

func (s State) key() string { return s.Mine + " " + s.Theirs }

// Reason says in plain words why the file cannot merge by itself.
func (c Conflict) Reason() string {
	reason := "the two devices' changes disagree"
	switch {
	case c.Twin != "":
		reason = "the devices gave one note two names, this one and " + c.Twin + "; the side that you choose keeps its name"
	case c.isOldName():
		reason = "it is the old name of a note that both devices renamed"
	case !c.Mine.Exists() && !c.Base.Exists():
		reason = "the remote added it, and this merge could not take it"
	case !c.Theirs.Exists() && !c.Base.Exists():
		reason = "this device added it where the remote has something else"
	case !c.Mine.Exists():
		reason = "this device deleted or renamed it, and the remote changed it"
	case c.Mine == c.Base:
		reason = "the remote changed it, and this merge would drop that change"
	case !c.Theirs.Exists():
		reason = "this device changed it, and the remote deleted or renamed it"
	case c.Persona:
		reason = "both devices changed it"
	}
	if c.Persona {
		return "it is part of the persona, and " + reason
	}
	return reason
}

// Err is nil when no conflict is open.
func (s State) Err() error {
	if len(s.Open) == 0 {
		return nil
	}
	lines := make([]string, len(s.Open))
	for i, c := range s.Open {
		lines[i] = c.Path + ": " + c.Reason()
	}
	const mostListed = 12
	return fault.Decide("conflict", "the owner has to decide on "+term.Count(len(s.Open), "file")).
		Detail(term.Abridge(lines, mostListed)...).
		Reassure("both versions are safe").
		Hint("git memory review", ResolveHint(s.Open[0].Path))
}

// ResolveHint is the command that settles a file.
func ResolveHint(path string) string {
	return "git memory resolve " + term.PathArgument(path) + " --mine  # or --theirs, or --file F"
}
