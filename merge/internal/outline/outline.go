// Package outline reads Markdown as a tree of lines: sections hold their text,
// list items their children, and a table's header its rows. It keeps every byte.
package outline

import (
	"hash/maphash"
	"iter"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// Kind says what a node is.
type Kind uint8

// A node is one line, except for a Fence, an Entry, an underlined Heading and a
// paragraph that was wrapped anew.
const (
	Root Kind = iota
	Heading
	Item
	Row
	Text
	Rule
	Fence
	Entry
)

// BeyondChance is the length in bytes from which the same text is not written twice
// by accident. It is about two sentences.
const BeyondChance = 150

// A Node is a piece of a note.
type Node struct {
	Text string // with its line ending
	Gap  string // the blank lines, or entry separator, before it

	Parent, First, Prev, Next *Node

	Key uint64 // hash of the words, without their spacing, bullet, number or checkbox
	Sum uint64 // hash of the exact text of the node and all under it

	Line  int // counted from 0
	Index int // in Outline.Nodes
	End   int // the index after its last descendant
	Depth int // a heading's level, or any other node's indentation
	Kind  Kind
}

// An Outline is a parsed note.
type Outline struct {
	Nodes []Node // in reading order, after the root
	Tail  string // the blank lines at the end

	source string

	counting sync.Once
	uses     map[uint64]int
}

// Size returns the length of the whole text.
func (o *Outline) Size() int { return len(o.source) }

// Root returns the node that stands for the whole note.
func (o *Outline) Root() *Node { return &o.Nodes[0] }

// Under returns the descendants of n in reading order.
func (o *Outline) Under(n *Node) []Node { return o.Nodes[n.Index+1 : n.End] }

// Uses returns how many nodes have a Key. They are counted once, on the first call.
func (o *Outline) Uses(key uint64) int {
	o.counting.Do(func() {
		o.uses = make(map[uint64]int, len(o.Nodes))
		for i := range o.Nodes {
			o.uses[o.Nodes[i].Key]++
		}
	})
	return o.uses[key]
}

// Join returns the text of nodes that follow each other, with the gaps between them.
func Join(nodes []Node) string {
	var text strings.Builder
	for i := range nodes {
		if i > 0 {
			text.WriteString(nodes[i].Gap)
		}
		text.WriteString(nodes[i].Text)
	}
	return text.String()
}

// Children yields the nodes directly under n.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := n.First; child != nil && yield(child); {
			child = child.Next
		}
	}
}

// Words returns the text without its Prefix and the space around it.
func (n *Node) Words() string {
	_, body := CutPrefix(n.Kind, n.Text)
	return strings.TrimSpace(body)
}

// Continues reports whether n carries on the paragraph, list or table before it.
func (n *Node) Continues() bool {
	switch {
	case n == nil || n.Kind != Text && n.Kind != Item && n.Kind != Row:
		return false
	case n.Prev == nil:
		return n.Kind == Text && n.Gap == "" && n.Parent.Kind == Item
	default:
		return n.Prev.Kind == n.Kind && (n.Gap == "" || n.Kind == Item)
	}
}

const prime = 1099511628211

var seed = maphash.MakeSeed()

var padding = strings.NewReplacer(" | ", "|", " |", "|", "| ", "|")

func key(kind Kind, text string) uint64 {
	_, words := CutPrefix(kind, text)
	if kind == Row {
		words = padding.Replace(diff.Squeeze(words))
	}
	return maphash.String(seed, diff.Squeeze(words)) + uint64(kind)
}

// seal fills in what depends on a node's descendants, last node first.
func (o *Outline) seal() {
	for i := len(o.Nodes) - 1; i >= 0; i-- {
		n := &o.Nodes[i]
		n.Key = key(n.Kind, n.Text)
		if n.Kind == Row && n.Prev == nil && markdown.IsDelimiterRow(n.Text) {
			n.Key = uint64(Row) // its dashes are only layout
		}
		n.Sum, n.End = maphash.String(seed, n.Text), i+1
		for child := range n.Children() {
			n.Sum, n.End = (n.Sum^n.Sum>>29)*prime+child.Sum, child.End
		}
	}
}
