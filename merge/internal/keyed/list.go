package keyed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/lines"
)

// A list is the items of three versions, with the names that they are followed by.
type list struct {
	items      [3][]*value
	names      [3][]string
	identified bool // the names are ids, and not the items' content
}

func (m *merger) mergeLists(items [3][]*value) ([]member, bool) {
	l := list{items: items}
	if l.names, l.identified = identify(items, true); !l.identified {
		l.names = [3][]string{plainNames(items[first]), plainNames(items[second]), plainNames(items[base])}
		if !m.settles {
			l.followEdits()
		}
	}
	return m.mergeItems(l)
}

// mergeItems fails if the list clashes as a whole.
func (m *merger) mergeItems(l list) (members []member, ok bool) {
	byName := newTable(l.names, l.items)
	join, areSets := lines.Records, !byName.repeats
	if !m.settles && m.isText(l) {
		join, areSets = joinText, false
	} else if !m.settles && l.isSequence() {
		join, areSets = lines.Blocks, false
	}
	l.keepPlaces(byName)
	clashes := len(m.clashes)
	order := lines.Settle(l.names[base], l.names[first], l.names[second], join, func(d lines.Dispute) []string { return m.decide(l, d) })
	if !m.settles && len(m.clashes) == clashes && (byName.movesClash(order) || areTuples(l.items[:]) && len(order) != len(l.items[base])) {
		return nil, false
	}
	members = make([]member, 0, len(order))
	for _, name := range order {
		e := byName.find(name)
		if areSets && e.taken > 0 {
			continue
		}
		v := e.take()
		merged := cmp.Or(v[first], v[second])
		if v[first] != nil && v[second] != nil || !same(merged, v[base]) || l.identified && m.settles {
			merged = m.mergeAt(strings.Trim(name, `"`), v)
		}
		members = append(members, member{v, merged})
	}
	return members, true
}

// isSequence reports whether an item may depend on the one before it, as a command's
// argument or a turn of a chat does. Two additions then share none.
func (l *list) isSequence() bool {
	return !l.identified && slices.ContainsFunc(slices.Concat(l.names[first], l.names[second]), func(name string) bool {
		return name[0] == '{' || lines.SpansLines(name)
	})
}

// keepPlaces lets an item that one side changed and the other deleted count as
// added, so that it has a place if it stays.
func (l *list) keepPlaces(byName *table) {
	if !slices.ContainsFunc(byName.entries, entry.isChangedAndDeleted) {
		return
	}
	var names []string
	var items []*value
	for i, name := range l.names[base] {
		if !byName.find(name).isChangedAndDeleted() {
			names, items = append(names, name), append(items, l.items[base][i])
		}
	}
	l.names[base], l.items[base] = names, items
}

// decide returns the names that stand where the sides changed the same stretch.
func (m *merger) decide(l list, d lines.Dispute) []string {
	switch {
	case m.settles && (l.identified || len(d.Added[first]) == 0 || len(d.Added[second]) == 0):
		return keepAdded(d)
	case m.settles:
		m.losses.Earlier = append(m.losses.Earlier, m.place())
		return d.Added[first]
	}
	disputed := [3][]*value{base: l.items[base][d.Start:][:len(d.Base)]}
	for s, items := range l.items[:base] {
		if disputed[s] = items[d.At[s]:][:len(d.Sides[s])]; len(items) > 0 {
			m.lines[s] = items[min(d.At[s], len(items)-1)].line
		}
	}
	m.clash(d.Reason, disputed)
	return d.Sides[first]
}

// areTuples recognises lists such as coordinates, which cannot be joined.
func areTuples(lists [][]*value) bool {
	return !slices.ContainsFunc(lists, func(list []*value) bool {
		return len(list) != len(lists[0]) || slices.ContainsFunc(list, func(v *value) bool { return !strings.ContainsAny(v.plain[:1], "-0123456789") })
	})
}

// isText recognises a list that holds the lines of a text, as a notebook's cell does.
func (m *merger) isText(l list) bool {
	if len(m.path) == 3 && m.path[0] == "cells" && m.path[2] == "source" {
		return true
	}
	var ended []string // the last line needs no ending
	for _, names := range l.names {
		ended = append(ended, names[:max(0, len(names)-1)]...)
	}
	return len(ended) > 0 && !slices.ContainsFunc(ended, func(name string) bool { return !endsLine(name) })
}

func endsLine(name string) bool { return strings.HasSuffix(name, `\n"`) }

// joinText keeps each side's lines together, unless two would run into one.
func joinText(a, b []string) []string {
	if !endsLine(a[len(a)-1]) || !endsLine(b[len(b)-1]) {
		return nil
	}
	return lines.Blocks(a, b)
}
