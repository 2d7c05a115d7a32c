// Package keyed merges JSON key by key and item by item. What neither side
// changed keeps its bytes.
package keyed

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/limit"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// Versions are numbered. Where the sides disagree, the second gives way.
const (
	first = iota
	second
	base
)

// versions are one value on both sides and in the base.
type versions [3]*value

type merger struct {
	// A merger that settles decides each disagreement, and notes a loss. Any other notes a clash.
	settles bool
	losses  Losses
	clashes []clash.Clash

	path  []string // the keys that lead to the value at hand
	lines [2]int32 // the last that was seen on each side, for a clash over what that side lacks
	style style
}

// Merge merges three JSON texts. Where the sides clash, the text has ours. It
// fails if one is not JSON, and with a limit.Error if one is too large or deep.
func Merge(base, ours, theirs string) (string, []clash.Clash, error) {
	var m merger
	text, err := m.mergeTexts([3]string{ours, theirs, base})
	return text, m.clashes, err
}

func (m *merger) mergeTexts(texts [3]string) (string, error) {
	var roots versions
	var parsers [3]parser
	var errs [3]error
	for i, text := range texts {
		parsers[i].version = uint8(i)
		roots[i], errs[i] = parsers[i].parse(text)
	}
	if m.settles && errors.Is(errs[base], errInvalid) {
		errs[base] = nil
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return "", err
	}
	m.style = chooseStyle(roots, &parsers)
	model, text := roots[m.style.side], texts[m.style.side]
	return model.gap + m.style.write(m.merge(roots)) + text[len(model.gap)+len(model.text):], nil
}

func (m *merger) merge(v versions) *value {
	switch {
	case identical(v[second], v[base]), identical(v[first], v[second]):
		return v[first]
	case identical(v[first], v[base]):
		return v[second]
	}
	// Even where one side changed only the layout, it takes a look inside to keep that.
	reason := clash.Field
	if kind := v[first].kind(); v[first].nests() && kind == v[second].kind() && (kind == v[base].kind() || m.settles) {
		if len(m.path) >= limit.Depth {
			reason = limit.ErrDepth.Error()
		} else if merged := m.mergeInside(v); merged != nil {
			return merged
		}
	}
	switch {
	case same(v[second], v[base]), same(v[first], v[second]):
		return v[first]
	case same(v[first], v[base]):
		return v[second]
	case m.settles:
		return m.settle(v)
	case v[first] == nil || v[second] == nil:
		reason = clash.EditedDeleted
	}
	m.clash(reason, [3][]*value{v[first : first+1], v[second : second+1], v[base:]})
	return v[first]
}

// mergeAt merges the member that has the given key or id.
func (m *merger) mergeAt(name string, v versions) *value {
	for s := range base {
		if v[s] != nil {
			m.lines[s] = v[s].line
		}
	}
	m.path = append(m.path, name)
	defer func() { m.path = m.path[:len(m.path)-1] }()
	return m.merge(v)
}

// mergeInside merges two objects or two lists, or returns nil if their members cannot be joined.
func (m *merger) mergeInside(v versions) *value {
	lists := [3][]*value{v[first].members, v[second].members}
	if v[base].kind() == v[first].kind() {
		lists[base] = v[base].members
	} else {
		v[base] = nil
	}
	mergeMembers := m.mergeObjects
	if v[first].kind() == '[' {
		mergeMembers = m.mergeLists
		if v[base] == nil && areTuples(lists[:base]) {
			return nil
		}
	}
	members, ok := mergeMembers(lists)
	if !ok {
		return nil
	}
	return m.style.assemble(v, members)
}

// mergeObjects fails if a side changed which keys occur twice.
func (m *merger) mergeObjects(lists [3][]*value) (members []member, ok bool) {
	keys := [3][]string{keysOf(lists[first]), keysOf(lists[second]), keysOf(lists[base])}
	byKey := newTable(keys, lists)
	if byKey.repeats {
		if slices.ContainsFunc(byKey.entries, func(e entry) bool { return len(e.repeats) > 0 && slices.Min(e.counts[:]) != slices.Max(e.counts[:]) }) {
			return nil, false
		}
		keys = [3][]string{lines.Numbered(keys[first]), lines.Numbered(keys[second]), lines.Numbered(keys[base])}
		byKey = newTable(keys, lists)
	}
	for _, key := range lines.Order(keys[base], keys[first], keys[second]) {
		v := byKey.find(key).first
		members = append(members, member{v, m.mergeAt(cmp.Or(v[:]...).key, v)})
	}
	return members, true
}

func namesOf(list []*value, name func(*value) string) []string {
	names := make([]string, len(list))
	for i, v := range list {
		names[i] = name(v)
	}
	return names
}

// clash notes a disagreement about members that follow each other in each version.
func (m *merger) clash(reason string, members [3][]*value) {
	var texts [3]strings.Builder
	at := m.lines
	for i, list := range members {
		for j, v := range list {
			if v == nil {
				break
			}
			if j > 0 {
				texts[i].WriteString(v.gap)
			} else if i != base {
				at[i] = v.line
			}
			texts[i].WriteString(v.head + v.text)
		}
	}
	found := clash.Between(reason, texts[base].String(), texts[first].String(), texts[second].String())
	m.clashes = append(m.clashes, clash.Shift(found, int(at[first]), int(at[second]))...)
}
