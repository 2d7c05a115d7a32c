package persona

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
)

// origin is the commit of the newest edit that shows in the step from one version of a file to another, or "".
func (k *look) origin(path string, from, to git.Entry) string {
	for _, e := range slices.Backward(k.edits) {
		found := false
		switch {
		case from == to:
		case e.Path == path && e.isPersona:
			found = to == e.New || to.ID == e.New.ID && to.ID != from.ID || !e.old && k.shows(e, from, to)
		case e.Path != path && e.Old.Exists() && !e.old && k.isGone(e.Path): // git carries an edit along when this device has renamed the file
			found = k.shows(e, from, to) && k.read(to).resembles(k.read(e.Old))
		}
		if found {
			return e.commit
		}
	}
	return ""
}

func (k *look) isGone(path string) bool {
	if _, known := k.gone[path]; !known {
		k.gone[path] = !files.Has(k.Path(path))
	}
	return k.gone[path]
}

// shows reports whether the step has done any part of what an edit did to the text.
// Two devices often reword the same line, so a lost line counts only if the edit shortened the file.
func (k *look) shows(e edit, from, to git.Entry) bool {
	if !e.New.Exists() {
		return false
	}
	if e.Old.Exists() && from.Exists() && e.Old.Mode != e.New.Mode && from.Mode != to.Mode && to.Mode == e.New.Mode {
		return true
	}
	older, newer, before, after := k.read(e.Old), k.read(e.New), k.read(from), k.read(to)
	for line := range newer.lines {
		if !older.lines[line] && !before.lines[line] && (after.lines[line] || after.within(line) && !before.within(line)) {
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
	whole string
	lines map[string]bool
	pairs map[[2]string]bool
}

// within finds a line that has since got a bullet, or was joined to the next. A long text would take too long.
func (t text) within(line string) bool {
	const shortestLine, longestText = 8, 64 << 10
	return len(line) >= shortestLine && len(t.whole) <= longestText && strings.Contains(t.whole, line)
}

// resembles reports whether t has half of the other's lines, as git asks of a renamed file.
func (t text) resembles(other text) bool {
	shared := 0
	for line := range other.lines {
		if t.lines[line] {
			shared++
		}
	}
	return 2*shared > len(other.lines)
}

func (k *look) read(version git.Entry) text {
	if t, known := k.texts[version.ID]; known {
		return t
	}
	content, err := k.Objects.Content(version)
	if !errors.Is(err, git.ErrMissing) { // git may have pruned a commit that was never merged
		k.err = cmp.Or(k.err, err)
	}
	t, last := text{string(content), map[string]bool{"": true}, map[[2]string]bool{}}, ""
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line != "" {
			t.lines[line], t.pairs[[2]string{last, line}], last = true, true, line
		}
	}
	t.pairs[[2]string{last, ""}] = true
	k.texts[version.ID] = t
	return t
}
