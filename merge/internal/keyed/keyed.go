// Package keyed merges the JSON that programs write, key by key, and never
// stops. What neither side changed keeps its bytes.
package keyed

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// deepest bounds the cost, since each level is read again. A value below it is taken whole.
const deepest = 64

// Losses name the places at which each side's value gave way, such as "jobs.backup.runs".
// The name of the whole file is "".
type Losses struct{ Earlier, Later []string }

// versions are one value in the base and on both sides. One that is absent is "".
type versions struct{ base, earlier, later string }

// Valid reports whether text is one JSON value.
func Valid(text string) bool { return json.Valid([]byte(text)) }

// Document merges two valid JSON texts.
func Document(base, earlier, later string) (string, Losses) {
	if !Valid(base) {
		base = ""
	}
	var losses Losses
	merged := losses.merge(nil, versions{strings.TrimSpace(base), strings.TrimSpace(earlier), strings.TrimSpace(later)})
	return merged + "\n", losses
}

func (l *Losses) merge(path []string, v versions) string {
	switch {
	case same(v.earlier, v.base), same(v.earlier, v.later):
		return v.later
	case same(v.later, v.base):
		return v.earlier
	case v.later == "": // a change wins over a deletion
		return l.takeEarlier(path, v)
	case v.earlier == "" || len(path) >= deepest:
		return l.takeLater(path, v)
	case v.earlier[0] == '{' && v.later[0] == '{':
		return l.mergeObjects(path, v)
	case v.earlier[0] == '[' && v.later[0] == '[':
		return l.mergeLists(path, v)
	case stamp.IsAfter(strings.Trim(v.earlier, `"`), strings.Trim(v.later, `"`)):
		return l.takeEarlier(path, v)
	}
	return l.takeLater(path, v)
}

func (l *Losses) takeEarlier(path []string, v versions) string {
	l.Later = append(l.Later, strings.Join(path, "."))
	return v.earlier
}

func (l *Losses) takeLater(path []string, v versions) string {
	l.Earlier = append(l.Earlier, strings.Join(path, "."))
	return v.later
}

// open counts a base of another type as empty.
func (v versions) open() (base, earlier, later container) {
	if strings.HasPrefix(v.base, v.later[:1]) {
		base = open(v.base)
	}
	return base, open(v.earlier), open(v.later)
}

func (l *Losses) mergeObjects(path []string, v versions) string {
	base, earlier, later := v.open()
	_, old := base.byKey()
	firstKeys, first := earlier.byKey()
	secondKeys, second := later.byKey()
	if len(first) < len(firstKeys) || len(second) < len(secondKeys) {
		return l.takeLater(path, v)
	}
	var members []member
	for _, key := range diff.Distinct(diff.Weave(firstKeys, secondKeys, diff.InOrder)) {
		if value := l.merge(append(path, key), versions{old[key].value, first[key].value, second[key].value}); value != "" {
			members = append(members, member{key, cmp.Or(second[key].head, first[key].head), value})
		}
	}
	return write("{}", members, later, earlier)
}
