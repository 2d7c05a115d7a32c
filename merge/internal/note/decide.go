package note

import (
	"cmp"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/inline"
	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// decideOld decides the text and parent of each block that the base has.
func (m *merger) decideOld() {
	old := m.blocks[base][1:]
	for _, b := range old {
		b.gone = b.in[0] == nil || b.in[1] == nil
	}
	m.markDeletedEntries()
	for _, b := range old {
		if !b.gone {
			m.decideText(b)
			m.decideParent(b)
		}
	}
}

// sameMeaning reports whether two nodes differ only in layout or numbering.
func sameMeaning(a, b *node) bool {
	return a.Text == b.Text || a.Key == b.Key && checkbox(a) == checkbox(b)
}

// isSameEntry reports whether both sides remembered the same words under one id.
// The time follows the id in a marker, so the greater text is the later one.
func isSameEntry(a, b *node) bool { return match.Entry(a) != "" && match.Entry(a) == match.Entry(b) }

func checkbox(n *node) string {
	prefix, _ := outline.CutPrefix(n.Kind, n.Text)
	return strings.TrimSpace(prefix.Box)
}

func (m *merger) decideText(b *block) {
	old, first, second := b.in[base], b.in[0], b.in[1]
	var ok bool
	if b.text, ok = diff.Pick(old.Text, first.Text, second.Text); ok {
		return
	}
	var clashes []clash.Clash
	switch kind := old.Kind; {
	case isSameEntry(first, second):
		b.text = max(first.Text, second.Text)
	case kind == outline.Entry:
		b.text, clashes = mergeBody(outline.Parse, old.Text, first.Text, second.Text)
	case kind == outline.Fence && first.Kind == kind && second.Kind == kind,
		kind == outline.Heading && strings.Count(old.Text+first.Text+second.Text, "\n") > 3: // an underlined one
		b.text, clashes = mergeIndented(old.Text, first.Text, second.Text)
	default:
		if first.Kind != kind || second.Kind != kind {
			kind = outline.Item // one side gave the line a bullet, or took it away
		}
		if b.text, ok = inline.Merge(kind, old.Text, first.Text, second.Text); !ok {
			b.text = first.Text
			m.clash(b, clash.Reworded)
		}
	}
	m.clashes = append(m.clashes, clash.Shift(clashes, first.Line, second.Line)...)
}

// mergeIndented merges a block by line, and the indentation of the whole on its own.
func mergeIndented(old, first, second string) (string, []clash.Clash) {
	indent, _ := diff.Pick(markdown.Indent(old), markdown.Indent(first), markdown.Indent(second))
	return lines.Merge(indented(old, indent), indented(first, indent), indented(second, indent), lines.Blocks)
}

func (m *merger) decideParent(b *block) {
	first, second := m.block(0, b.in[0].Parent), m.block(1, b.in[1].Parent)
	var agreed bool
	b.parent, agreed = diff.Pick(m.block(base, b.in[base].Parent), first, second)
	firstCarried, secondCarried := m.shift(0, b) == match.Carried, m.shift(1, b) == match.Carried
	switch {
	case agreed:
	case firstCarried && secondCarried && (b.in[0].Prev != nil || b.in[1].Prev != nil):
		b.rival = second // both added a section above it, as above a footer
	case firstCarried && !secondCarried:
		b.parent = second
	case firstCarried == secondCarried:
		m.clash(b, clash.MovedTwice)
		return
	}
	if b.parent.gone || b.rival != nil && b.rival.gone {
		m.clash(b, clash.AddedDeleted)
	}
}

// decideNew decides the text and place of each block that side s added.
func (m *merger) decideNew(s int) {
	for _, b := range m.blocks[s] {
		if b.in[base] != nil || b.text != "" {
			continue
		}
		n := b.in[s]
		if b.text, b.parent = n.Text, m.block(s, n.Parent); b.adopted {
			b.parent = cmp.Or(m.block(s, n.Prev).parent, b.parent)
		}
		switch {
		case b.tied:
		case !b.addedOnlyBy(s):
			m.decideTwins(b)
		case m.follow(s, b), m.keepUnderLabel(s, b):
		case m.deletedNeighbor(s, n) != nil:
			b.deletedEntry = m.deletedNeighbor(s, n).deletedEntry
			m.clash(b, clash.AddedDeleted)
		case b.parent.gone:
			m.clash(b, clash.AddedDeleted)
		case n.Parent.Kind == outline.Row && !fitsColumns(b, s):
			m.clash(b, clash.Columns)
		}
	}
}

func (m *merger) decideTwins(b *block) {
	first, second := b.in[0], b.in[1]
	var ok bool
	switch {
	case isSameEntry(first, second):
		b.text = max(first.Text, second.Text)
	case first.Key != second.Key:
		if b.text, ok = inline.Stamps("", first.Text, second.Text); !ok {
			b.text = first.Text
			m.clash(b, clash.Reworded)
		}
	case checkbox(second) != "" && (checkbox(first) == "" || checkbox(first) == "[ ]"):
		b.text = second.Text // the same task, which that side has already done
	}
}

// fitsColumns reports whether the cells of a row that side s added still stand
// under the headers that they were written for.
func fitsColumns(row *block, s int) bool {
	written, merged := outline.Cells(row.parent.in[s].Text), outline.Cells(row.parent.text)
	for i, header := range written {
		header = strings.TrimSpace(header)
		for j, other := range merged {
			if header != "" && header == strings.TrimSpace(other) && (i >= len(merged) || header != strings.TrimSpace(merged[i])) && i != j {
				return false
			}
		}
	}
	return len(merged) >= len(written) || len(outline.Cells(row.text)) == len(merged)
}
