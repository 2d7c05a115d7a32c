package syncer

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/merge"
)

// Choice is the owner's decision on one file.
type Choice struct {
	Theirs bool   // the remote's side; otherwise this device's
	Text   []byte // when not nil, the file's whole new text
}

// ResolveResult is what is left after some files are settled.
type ResolveResult struct {
	Path      string    `json:"path"` // the first of Paths
	Paths     []string  `json:"paths"`
	Finished  bool      `json:"finished"` // they were the last
	Conflicts []Dispute `json:"conflicts"`
	Backup    string    `json:"backup"`
	arrival.Report
}

// Resolve settles the conflicts at or under some paths, and after the last one
// finishes the merge. Of a persona file it takes the chosen side whole. Of any
// other it takes that side where the two clash, and keeps both sides' other changes.
func Resolve(m *memory.Memory, places []string, choice Choice) (*ResolveResult, error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	state, err := conflict.Load(m)
	if err != nil {
		return nil, err
	}
	decisions, err := decideAll(m, state, places, choice)
	if err != nil {
		return nil, err
	}
	backup, err := m.Backup("resolve")
	if err != nil {
		return nil, err
	}
	result := &ResolveResult{Path: decisions[0].Path, Backup: backup.Ref, Report: arrival.None()}
	for _, d := range decisions {
		if err := applyDecision(m, state, d); err != nil {
			return nil, err
		}
		result.Paths = append(result.Paths, d.Path)
	}
	if err := acceptDecisions(m, state, decisions); err != nil {
		return nil, err
	}
	if err := resolveRoutine(m, &state, &result.Report); err != nil {
		return nil, err
	}
	if result.Conflicts, err = openDisputes(m); err != nil || len(result.Conflicts) > 0 {
		return result, err
	}
	if m.Merging() {
		err = finishMerge(m, state, &result.Report)
	} else {
		err = finishStash(m, state)
	}
	result.Finished = err == nil
	return result, err
}

// A decision is the version that is to take the place of a file in conflict.
type decision struct {
	conflict.Conflict
	onDisk, chosen git.Entry
	// committed is chosen, less any uncommitted edit that the guard refuses. That stays in the folder.
	committed git.Entry
}

// acceptDecisions accepts the persona files that the owner has chosen, unless this
// device's side awaited review already: the choice did not cover that change.
func acceptDecisions(m *memory.Memory, state conflict.State, decisions []decision) error {
	chosen := map[string]git.Sides{}
	for path, version := range state.Decided { // earlier releases accepted them only at the end
		if inFolder, _ := m.FolderHas(path, version); inFolder && state.Mine != "" {
			shared, _ := m.MergeBase(state.Mine, state.Theirs)
			base, _ := m.Objects.Lookup(shared, path)
			mine, _ := m.Objects.Lookup(state.Mine, path)
			chosen[path] = git.Sides{Base: base, Mine: mine}
		}
	}
	for _, d := range decisions {
		chosen[d.Path] = d.Sides
	}
	_, err := m.UpdatePersona(persona.Update{Dirty: slices.Collect(maps.Keys(chosen)), Accept: func(change persona.Unreviewed) bool {
		sides, decided := chosen[change.Path]
		return decided && !change.ShowsIn(sides.Base) && !change.ShowsIn(sides.Mine)
	}})
	return err
}

// decideAll changes nothing, so that one bad path or text leaves every conflict open.
func decideAll(m *memory.Memory, state conflict.State, places []string, choice Choice) (decisions []decision, err error) {
	named, err := state.Within(places)
	if err != nil {
		return nil, err
	}
	if choice.Text != nil && len(named) > 1 {
		return nil, fault.Usage("usage", "--file gives the text of one file, and that names "+term.Count(len(named), "conflict")).Hint("git memory review")
	}
	for _, c := range named {
		d, err := decide(m, c, choice)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, d)
	}
	return decisions, nil
}

// applyDecision takes first the files that follow from the decision, so that a kill
// between them leaves the decision itself still to be made.
func applyDecision(m *memory.Memory, state conflict.State, d decision) error {
	for _, other := range state.Following(d.Conflict) {
		current, err := storeFile(m, other.Path)
		if err != nil {
			return err
		}
		version := cmp.Or(other.Mine, other.Theirs)
		if other.Path == d.Twin && d.chosen.Exists() && (!current.Exists() || current.ID == version.ID) { // the note keeps one of its new names
			version = git.Entry{}
		} else if current.IsFile() { // with what the agent has written there since
			version = git.Entry{Mode: cmp.Or(version.Mode, current.Mode), ID: current.ID}
		}
		if err := state.Apply(m, git.Change{Path: other.Path, Old: current, New: version}, version); err != nil {
			return err
		}
	}
	return state.Apply(m, git.Change{Path: d.Path, Old: d.onDisk, New: d.chosen}, d.committed)
}

func decide(m *memory.Memory, c conflict.Conflict, choice Choice) (d decision, err error) {
	d.Conflict = c
	if d.onDisk, err = storeFile(m, c.Path); err == nil {
		c.Mine, err = mineNow(m, c, d.onDisk)
	}
	if err == nil {
		d.chosen, err = choose(m, c, choice)
	}
	g, errGuard := guard.New(m)
	if d.committed = d.chosen; cmp.Or(err, errGuard) != nil || d.chosen == c.Theirs || c.Mine == d.Mine && choice.Text == nil {
		return d, cmp.Or(err, errGuard)
	}
	if _, err = g.Commit([]git.Change{{Path: c.Path, Old: d.Mine, New: d.chosen}}); err != nil && choice.Text == nil {
		d.committed, err = choose(m, d.Conflict, choice)
	}
	return d, err
}

// choose stores the version that the choice comes to.
func choose(m *memory.Memory, c conflict.Conflict, choice Choice) (chosen git.Entry, err error) {
	if choice.Theirs {
		c.Mine, c.Theirs = c.Theirs, c.Mine
	}
	chosen, text := c.Mine, choice.Text
	if text == nil && !c.Persona && c.Mine.IsFile() && c.Theirs.IsFile() {
		base, preferred, other, err := m.Objects.Texts(c.Sides)
		if err != nil {
			return git.Entry{}, err
		}
		text = append([]byte{}, merge.Favoring(c.Path, base, preferred, other)...)
	}
	if text != nil {
		if !chosen.IsFile() {
			chosen.Mode = git.ModeFile
		}
		chosen.ID, err = m.StoreAs(c.Path, text)
	}
	return chosen, err
}

// mineNow is this device's version, with what the agent has written since the merge stopped.
func mineNow(m *memory.Memory, c conflict.Conflict, onDisk git.Entry) (git.Entry, error) {
	current, err := m.Objects.Content(onDisk)
	if err != nil || !onDisk.IsFile() || onDisk.ID == c.Theirs.ID || onDisk.ID == c.Mine.ID || guard.HasConflictMarkers(current) {
		return c.Mine, err
	}
	if c.Mine.IsFile() {
		onDisk.Mode = c.Mine.Mode
	}
	return onDisk, nil
}

func storeFile(m *memory.Memory, path string) (git.Entry, error) {
	stored, err := m.StoreFiles(path)
	return stored[path], err
}

// finishStash leaves the settled files as uncommitted edits, which is what they
// were, and moves git's autostash among the backups.
func finishStash(m *memory.Memory, state conflict.State) error {
	if !state.Stashed { // otherwise the decisions have to last as long as the stash
		return conflict.Forget(m)
	}
	if _, err := m.Keep("resolve-stash", state.Mine); err != nil {
		return err
	}
	stash, err := m.Objects.Read(state.Mine, 1<<20)
	if err != nil || !bytes.HasSuffix(bytes.TrimSpace(stash.Message()), []byte("autostash")) {
		return err
	}
	return m.DropStash()
}
