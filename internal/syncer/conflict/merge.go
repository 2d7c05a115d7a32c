package conflict

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// Merged is a merge that was made without touching the folder.
type Merged struct {
	Sides
	// Tree holds this device's version of each persona file that both sides changed.
	Tree      string
	Conflicts []Conflict
	// Notices name what gave way where no owner was needed.
	Notices []string
	// Parted are the remote's changes to local files that this device had committed to as well.
	Parted []git.Change
}

// Merge merges two commits aside.
func Merge(m *memory.Memory, mine, theirs string) (Merged, error) {
	merged := Merged{Sides: Sides{mine, theirs}}
	tree, stages, err := mergeAside(m, mine, theirs)
	if err != nil {
		return merged, err
	}
	found, err := parseStages(stages)
	if err != nil {
		return merged, err
	}
	rules, err := m.Policy()
	if err != nil {
		return merged, err
	}
	disputes, err := m.Persona().Disputes(rules, mine, theirs)
	if err != nil {
		return merged, err
	}
	edits, err := merged.renameDisplaced(m, tree, found)
	if err != nil {
		return merged, err
	}
	for _, d := range disputes {
		found[d.Path], edits[d.Path] = Conflict{Path: d.Path, Base: d.Base, Mine: d.Ours, Theirs: d.Theirs}, d.Ours
	}
	merged.Tree = tree
	if err = merged.decide(m, found, edits); err == nil && len(edits) > 0 {
		merged.Tree, err = m.EditTree(tree, edits)
	}
	return merged, err
}

// decide adds the outcome of each routine conflict to edits, and keeps the others.
func (merged *Merged) decide(m *memory.Memory, found map[string]Conflict, edits map[string]git.Entry) error {
	local, err := m.Local()
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(found)) {
		routine, ok, err := merged.Decide(m, local, found[path])
		if err != nil {
			return err
		} else if !ok {
			merged.Conflicts = append(merged.Conflicts, found[path])
			continue
		}
		edits[path] = routine.Version
		merged.Notices, merged.Parted = append(merged.Notices, routine.Notices...), append(merged.Parted, routine.Parted...)
	}
	return nil
}

// State is what Load would find once this merge had stopped.
func (merged Merged) State(m *memory.Memory) (State, error) {
	found := make(map[string]Conflict, len(merged.Conflicts))
	for _, c := range merged.Conflicts {
		found[c.Path] = c
	}
	return State{Sides: merged.Sides}.with(m, found)
}

// renameDisplaced finds the files that git has moved out of a folder's way, to
// "NAME~COMMIT", and gives them names under which they are still notes.
func (merged Merged) renameDisplaced(m *memory.Memory, tree string, found map[string]Conflict) (edits map[string]git.Entry, err error) {
	edits = map[string]git.Entry{}
	for _, c := range slices.Collect(maps.Values(found)) {
		for _, side := range []string{merged.Mine, merged.Theirs} {
			if name, displaced := strings.CutSuffix(c.Path, "~"+side); displaced {
				name = Beside(name, side)
				if edits[name], err = m.Objects.Lookup(tree, c.Path); err != nil {
					return edits, err
				}
				delete(found, c.Path)
				edits[c.Path], c.Path = git.Entry{}, name
				found[name] = c
			}
		}
	}
	return edits, nil
}

// Beside names a second file for one that cannot keep its place: "a.md" gives "a~1b2c3d4.md".
func Beside(name, id string) string {
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension) + "~" + id[:7] + extension
}

// Stop leaves the merge open as `git merge` does. The caller has staged its tree.
func (merged Merged) Stop(m *memory.Memory, message string) error {
	if err := errors.Join(Forget(m), m.Persona().Expose(merged.Theirs)); err != nil {
		return err
	}
	if err := markUnmerged(m, merged.Conflicts, len(merged.Mine)); err != nil {
		return err
	}
	err := errors.Join(
		os.WriteFile(filepath.Join(m.Dir, "MERGE_MSG"), []byte(message+"\n"), 0o644),
		os.WriteFile(filepath.Join(m.Dir, "MERGE_MODE"), []byte("no-ff"), 0o644))
	if err != nil {
		return err
	}
	return files.Write(filepath.Join(m.Dir, "MERGE_HEAD"), []byte(merged.Theirs+"\n"), 0o644)
}

func markUnmerged(m *memory.Memory, conflicts []Conflict, idLength int) error {
	var stages strings.Builder
	for _, c := range conflicts {
		stages.WriteString("0 " + strings.Repeat("0", idLength) + " 0\t" + c.Path + "\x00")
		for i, entry := range []git.Entry{c.Base, c.Mine, c.Theirs} {
			if entry.Exists() {
				stages.WriteString(entry.Mode + " " + entry.ID + " " + strconv.Itoa(i+1) + "\t" + c.Path + "\x00")
			}
		}
	}
	return m.Git("update-index", "-z", "--index-info").Input(stages.String()).Run()
}

func ownVersions(conflicts []Conflict) map[string]git.Entry {
	mine := make(map[string]git.Entry, len(conflicts))
	for _, c := range conflicts {
		mine[c.Path] = c.Mine
	}
	return mine
}
