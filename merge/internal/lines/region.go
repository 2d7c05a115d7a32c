package lines

import (
	"slices"

	"github.com/git-memory/git-memory/merge/internal/clash"
)

type side struct {
	pending []hunk
	growth  int // lines gained by the hunks already taken
}

// A region is a stretch of the base with all the hunks that overlap in it.
type region struct {
	base       []string // all of it
	start, end int
	hunks      [2][]hunk
	line       [2]int // where it starts on each side
}

func nextRegion(base []string, sides *[2]side) region {
	lead := 0
	if a, b := sides[0].pending, sides[1].pending; len(a) == 0 ||
		len(b) > 0 && (b[0].Start < a[0].Start || b[0].Start == a[0].Start && b[0].End < a[0].End) {
		lead = 1
	}
	first := sides[lead].pending[0]
	r := region{base: base, start: first.Start, end: first.End}
	r.line = [2]int{r.start + sides[0].growth, r.start + sides[1].growth}
	for grew := true; grew; {
		grew = false
		for s := range sides {
			side := &sides[s]
			for len(side.pending) > 0 && (side.pending[0].Start < r.end || side.pending[0].End == r.start) {
				h := side.pending[0]
				side.pending, side.growth = side.pending[1:], side.growth+len(h.New)-(h.End-h.Start)
				r.hunks[s], r.end, grew = append(r.hunks[s], h), max(r.end, h.End), true
			}
		}
	}
	return r
}

// text returns the region as side s has it.
func (r region) text(s int) []string {
	var text []string
	done := r.start
	for _, h := range r.hunks[s] {
		text = append(append(text, r.base[done:h.Start]...), h.New...)
		done = h.End
	}
	return append(text, r.base[done:r.end]...)
}

// added returns the lines that side s wrote in the region.
func (r region) added(s int) []string {
	var added []string
	for _, h := range r.hunks[s] {
		added = append(added, h.New...)
	}
	return added
}

// merge returns the merged region, or else the reason for the clash.
func (r region) merge(join Join) (merged []string, reason string) {
	first, second := r.text(0), r.text(1)
	switch {
	case len(r.hunks[0]) == 0:
		return second, ""
	case len(r.hunks[1]) == 0 || slices.Equal(first, second):
		return first, ""
	case r.start == r.end:
		if joined := join(first, second); joined != nil {
			return joined, ""
		}
		return nil, clash.SamePlace
	case len(first) == 0 || len(second) == 0:
		return nil, clash.EditedDeleted
	}
	// Both made the same edit and one went on to add lines. That needs both to
	// have replaced the whole region, or the longer could hold a deleted line.
	if longer, ok := extension(first, second); ok && r.replacedBy(0) && r.replacedBy(1) && min(len(first), len(second)) >= r.end-r.start {
		return longer, ""
	}
	return nil, clash.Reworded
}

func (r region) replacedBy(s int) bool {
	replaced := 0
	for _, h := range r.hunks[s] {
		replaced += h.End - h.Start
	}
	return replaced == r.end-r.start
}
