package note

import (
	"hash/maphash"
	"iter"

	"github.com/git-memory/git-memory/merge/internal/match"
	"github.com/git-memory/git-memory/merge/internal/outline"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// names remembers, by node, the hashes that twins share. They leave out layout, the
// date of a stamp, and when an entry was remembered.
type names struct{ line, whole []uint64 }

func newNames(o *outline.Outline) names {
	return names{make([]uint64, len(o.Nodes)), make([]uint64, len(o.Nodes))}
}

var seed = maphash.MakeSeed()

func (l *linker) lineName(s int, n *node) uint64 {
	name := &l.names[s].line[n.Index]
	if *name != 0 {
		return *name
	}
	*name = n.Key
	if entry := match.Entry(n); entry != "" {
		*name = maphash.String(seed, entry)
	} else if found, ok := findStamp(n); ok {
		*name = maphash.String(seed, found.Blank())
	}
	return *name
}

// wholeName names a node with all that is under it.
func (l *linker) wholeName(s int, n *node) uint64 {
	name := &l.names[s].whole[n.Index]
	if *name == 0 {
		*name = l.lineName(s, n)
		for child := range n.Children() {
			*name = maphash.Comparable(seed, [2]uint64{*name, l.wholeName(s, child)})
		}
	}
	return *name
}

func findStamp(n *node) (stamp.Stamp, bool) {
	if n.Kind != outline.Text && n.Kind != outline.Item {
		return stamp.Stamp{}, false
	}
	return stamp.Find(n.Text)
}

// sameName pairs the two sides' nodes that have one name, in order. The zero value is no name.
func sameName[N comparable](first, second []*node, name func(s int, n *node) N) iter.Seq2[*node, *node] {
	return func(yield func(first, second *node) bool) {
		var none N
		waiting := map[N][]*node{}
		for _, n := range first {
			if id := name(0, n); id != none {
				waiting[id] = append(waiting[id], n)
			}
		}
		for i := 0; i < len(second) && len(waiting) > 0; i++ {
			id := name(1, second[i])
			if twins := waiting[id]; len(twins) > 0 {
				if waiting[id] = twins[1:]; !yield(twins[0], second[i]) {
					return
				}
			}
		}
	}
}
