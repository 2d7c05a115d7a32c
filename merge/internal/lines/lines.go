// Package lines merges text line by line, knowing nothing of its format.
package lines

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

type hunk = diff.Hunk[string]

// Split cuts text into lines, each with its line ending.
func Split(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// Merge applies both sides' changes to base. Changes to neighbouring lines do
// not clash. join decides about lines that both sides added at the same place.
// Where the sides clash, the text has ours.
func Merge(base, ours, theirs string, join Join) (string, []clash.Clash) {
	var clashes []clash.Clash
	merged := mergeRegions(base, ours, theirs, func(r region, old []string) []string {
		first, second := r.text(old, 0), r.text(old, 1)
		settled, reason := r.settle(first, second, join)
		if reason != "" {
			found := clash.Between(reason, strings.Join(old[r.start:r.end], ""), strings.Join(first, ""), strings.Join(second, ""))
			clashes = append(clashes, clash.Shift(found, r.line[0], r.line[1])...)
		}
		return settled
	})
	return merged, clashes
}

// Settle is Merge for records, and never stops. Where the sides clash, the base's
// lines go, and choose is given those that each side wrote in their place.
func Settle(base, ours, theirs string, choose Join) string {
	return mergeRegions(base, ours, theirs, func(r region, old []string) []string {
		if settled, reason := r.settle(r.text(old, 0), r.text(old, 1), Records); reason == "" {
			return settled
		}
		return choose(r.added(0), r.added(1))
	})
}

func mergeRegions(base, ours, theirs string, settle func(r region, old []string) []string) string {
	old := Split(base)
	sides := [2]side{{pending: edits(old, Split(ours))}, {pending: edits(old, Split(theirs))}}
	var merged []string
	done := 0
	for len(sides[0].pending)+len(sides[1].pending) > 0 {
		r := nextRegion(&sides)
		merged = append(append(merged, old[done:r.start]...), settle(r, old)...)
		done = r.end
	}
	return strings.Join(append(merged, old[done:]...), "")
}

// edits returns the changes from before to after, cut into single lines where
// that is unambiguous, so that a change which both sides share is seen as such.
func edits(before, after []string) []hunk {
	var edits []hunk
	for _, h := range diff.Hunks(before, after) {
		if len(h.New) != 0 && len(h.New) != h.End-h.Start {
			edits = append(edits, h)
			continue
		}
		for i := range h.End - h.Start {
			from, to := min(i, len(h.New)), min(i+1, len(h.New))
			edits = append(edits, hunk{Start: h.Start + i, End: h.Start + i + 1, At: h.At + from, New: h.New[from:to]})
		}
	}
	return edits
}
