// Package note merges Markdown notes by their structure.
//
// Each version is read as an outline and matched with the base. That gives
// blocks: one node as up to three versions have it. A block's text, its parent
// and its place among its siblings then merge each on their own, which is how an
// edit follows a section that moved.
package note

import (
	"cmp"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/frontmatter"
	"github.com/git-memory/git-memory/merge/internal/lines"
	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
)

// Merge merges three versions of a note, in which every line ends in \n. With
// entries, the note is a Hermes memory even if it has no separator yet.
// Where the sides clash, the text has ours.
func Merge(base, ours, theirs string, entries bool) (string, []clash.Clash) {
	oldFront, base := markdown.CutFrontmatter(base)
	firstFront, ours := markdown.CutFrontmatter(ours)
	secondFront, theirs := markdown.CutFrontmatter(theirs)
	front, frontClashes := frontmatter.Merge(oldFront, firstFront, secondFront)

	parse := outline.Parse
	if entries || outline.HasEntries(base) || outline.HasEntries(ours) || outline.HasEntries(theirs) {
		parse = outline.ParseEntries
	}
	body, clashes := mergeBody(parse, base, ours, theirs)
	clash.Shift(clashes, strings.Count(firstFront.String(), "\n"), strings.Count(secondFront.String(), "\n"))
	return front + body, append(frontClashes, clashes...)
}

// Versions are numbered: the two sides are 0 and 1, so that 1-s is the other side.
const base = 2

type node = outline.Node

// A block is one node of the note through its versions.
type block struct {
	in [3]*node // nil where a version lacks it

	text    string
	gone    bool
	parent  *block
	adopted bool   // it is new, and has the parent that the other side gave to the old text next to it
	rival   *block // a second parent; the block goes under the later of the two
	visited bool   // the earlier of the two has been written
	written bool
	inEntry bool // a heading that is placed with the text above it, like a label

	deletedEntry *block // the first block of the entry that it is in, if a side deleted all of that

	children    *[2][]*block // in the order of each side
	listedUnder *block       // the parent whose children were last put in order with it

	// A tied block goes wherever another one does, and has no parent of its own.
	tied    bool
	after   []*block
	openers []*block // the rules and anchors that were added along with this heading
}

// node returns the block as some version has it, a side if possible.
func (b *block) node() *node { return cmp.Or(b.in[:]...) }

// addedOnlyBy reports whether no version but side s has the block.
func (b *block) addedOnlyBy(s int) bool { return b.in[base] == nil && b.in[1-s] == nil }

type merger struct {
	outlines [3]*outline.Outline
	matches  [2]*match.Matching
	blocks   [3][]*block // by version and node index
	clashes  []clash.Clash
	disputed []*block // the blocks that the clashes are about

	openers    [2]map[*node]*node // by side, the heading that each opens
	addedLabel [2]bool            // by side

	// What is asked once for each new block is remembered, so that a long list stays linear.
	nextOlds, lastStayed, firstMoved [2]search
	balances                         map[*block]int // by deleted parent
}

func mergeBody(parse func(string) *outline.Outline, old, ours, theirs string) (string, []clash.Clash) {
	if text, ok := diff.Pick(old, ours, theirs); ok {
		return text, nil
	}
	m := &merger{balances: map[*block]int{}, nextOlds: [2]search{{forward: true}, {forward: true}}}
	var group sync.WaitGroup
	for v, text := range [3]string{ours, theirs, old} {
		group.Go(func() { m.outlines[v] = parse(text) })
	}
	group.Wait()
	outline.JoinRewrapped(&m.outlines)
	m.matches = match.Both(m.outlines[base], [2]*outline.Outline{m.outlines[0], m.outlines[1]})
	m.linkOld()
	m.linkNew()
	m.noteAddedLabels()
	m.decideOld()
	m.checkDeletions()
	m.decideNew(0)
	m.decideNew(1)
	if len(m.clashes) > 0 {
		m.favorFirst()
	}
	m.dropCovered()
	text, unplaced := m.write()
	if unplaced != nil {
		m.clash(unplaced, clash.MovedTwice)
		text, _ = lines.Merge(old, ours, theirs, lines.Blocks)
	}
	return text, m.clashes
}

func (m *merger) linkOld() {
	for v, o := range m.outlines {
		m.blocks[v] = make([]*block, len(o.Nodes))
	}
	blocks := make([]block, len(m.blocks[base]))
	for i := range blocks {
		b := &blocks[i]
		b.in = [3]*node{m.matches[0].ToSide[i], m.matches[1].ToSide[i], &m.outlines[base].Nodes[i]}
		for v, n := range b.in {
			if n != nil {
				m.blocks[v][n.Index] = b
			}
		}
	}
}

// block returns the block of a node of version v, or nil for no node.
func (m *merger) block(v int, n *node) *block {
	if n == nil {
		return nil
	}
	return m.blocks[v][n.Index]
}

// shift returns how side s changed the place of a block.
func (m *merger) shift(s int, b *block) match.Shift {
	if b == nil || b.in[base] == nil {
		return match.Stayed
	}
	return m.matches[s].Shifts[b.in[base].Index]
}
