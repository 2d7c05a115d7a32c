package persona

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
)

// An edit is what a commit from elsewhere did to one file.
type edit struct {
	git.Change
	commit string
	// isPersona says that the record keeps it until it is accepted, since any old version can be checked out.
	isPersona bool
}

// gatherEdits adds to the recorded edits those of the commits that the record has not been through.
func (k *look) gatherEdits() error {
	commits, err := k.commitsFromElsewhere()
	if err != nil {
		return err
	}
	k.edits = parseEdits(k.editLines)
	known := map[git.Change]bool{}
	for _, e := range k.edits {
		known[e.Change] = true
	}
	var changes []git.Change
	origins := map[git.Change]string{}
	slices.Reverse(commits)
	if err := k.EachChange(commits, func(commit string, change git.Change) {
		if !known[change] {
			known[change], origins[change], changes = true, commit, append(changes, change)
		}
	}); err != nil {
		return err
	}
	persona, err := k.Filter(k.rules, changes)
	for _, change := range changes {
		isPersona := len(persona) > 0 && persona[0] == change
		if isPersona {
			persona = persona[1:]
		}
		k.edits = append(k.edits, edit{change, origins[change], isPersona})
	}
	return err
}

// commitsFromElsewhere are those that were fetched, and those of HEAD that say so
// themselves, as after `git am`. The commits that this device pushed are behind k.sorted.
func (k *look) commitsFromElsewhere() ([]string, error) {
	refs, err := k.Refs(fetchedRefs...)
	if err != nil {
		return nil, err
	}
	fetched, err := k.Commits(slices.AppendSeq(k.FetchHeads(), maps.Values(refs)), k.sorted)
	if err != nil {
		return nil, err
	}
	local, err := k.Commits([]string{k.head}, k.sorted)
	if err != nil {
		return nil, err
	}
	var foreign []string
	if err := k.Objects.ReadEach(local, git.NoLimit, func(_ int, commit git.Object) error {
		elsewhere, err := k.MadeElsewhere(commit)
		if elsewhere {
			foreign = append(foreign, commit.ID)
		}
		return err
	}); err != nil || k.seen != "" || k.head == "" || len(fetched) == 0 {
		return append(foreign, fetched...), err
	}
	// Version 1 of the record did not note pushes, so the reflog has to say which commits were made here.
	moves, err := k.Reflog()
	own := map[string]bool{}
	for _, move := range moves {
		own[move.ID] = own[move.ID] || move.Committed
	}
	return slices.DeleteFunc(append(foreign, fetched...), func(commit string) bool { return own[commit] }), err
}

// origin finds the newest edit that shows in the step from one version of a file to another.
func (k *look) origin(path string, from, to git.Entry) (commit string, found bool) {
	for _, e := range slices.Backward(k.edits) {
		switch {
		case e.Path == path && e.isPersona:
			found = to == e.New || to.ID == e.New.ID && to.ID != from.ID || k.shows(e, from, to)
		case e.Path != path && e.Old.Exists() && !files.Has(k.Path(e.Path)): // git carries an edit along when this device has renamed the file
			found = k.shows(e, from, to)
		}
		if found {
			return e.commit, true
		}
	}
	return "", false
}

// shows reports whether the step has done any part of what an edit did to the text.
// Two devices often reword the same line, so a lost line counts only if the edit shortened the file.
func (k *look) shows(e edit, from, to git.Entry) bool {
	if !e.New.Exists() {
		return false
	}
	older, newer, before, after := k.read(e.Old), k.read(e.New), k.read(from), k.read(to)
	for line := range newer.lines {
		if !older.lines[line] && !before.lines[line] && after.lines[line] {
			return true
		}
	}
	for pair := range newer.pairs { // lines that the edit moved together
		if older.lines[pair[0]] && older.lines[pair[1]] && !older.pairs[pair] && !before.pairs[pair] && after.pairs[pair] {
			return true
		}
	}
	for line := range older.lines {
		if len(newer.lines) < len(older.lines) && !newer.lines[line] && before.lines[line] && !after.lines[line] {
			return true
		}
	}
	return false
}

// isSpent reports whether a version has all that an edit did.
func (k *look) isSpent(e edit, version git.Entry) bool {
	return version == e.New || k.shows(e, e.Old, e.New) && !k.shows(e, version, e.New)
}

// A text is the lines of a version that are not blank, and each two that follow one another.
// "" stands for its start and its end.
type text struct {
	lines map[string]bool
	pairs map[[2]string]bool
}

func (k *look) read(version git.Entry) text {
	if t, known := k.texts[version.ID]; known {
		return t
	}
	content, err := k.Objects.Content(version)
	if !errors.Is(err, git.ErrMissing) { // git may have pruned a commit that was never merged
		k.err = cmp.Or(k.err, err)
	}
	t, last := text{map[string]bool{"": true}, map[[2]string]bool{}}, ""
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" {
			t.lines[line], t.pairs[[2]string{last, line}], last = true, true, line
		}
	}
	t.pairs[[2]string{last, ""}] = true
	k.texts[version.ID] = t
	return t
}
