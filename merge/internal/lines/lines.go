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
	merged := mergeRegions(base, ours, theirs, join, func(r region, reason string) []string {
		found := clash.Between(reason, strings.Join(r.base[r.start:r.end], ""), strings.Join(r.text(0), ""), strings.Join(r.text(1), ""))
		clashes = append(clashes, clash.Shift(found, r.line[0], r.line[1])...)
		return r.text(0)
	})
	return merged, clashes
}

// Resolve is Merge for records, and never stops. Where the sides clash, the base's
// lines go, and choose is given those that each side wrote in their place.
func Resolve(base, ours, theirs string, choose Join) string {
	return mergeRegions(base, ours, theirs, Records, func(r region, _ string) []string { return choose(r.added(0), r.added(1)) })
}

func mergeRegions(base, ours, theirs string, join Join, onClash func(r region, reason string) []string) string {
	old := Split(base)
	sides := [2]side{{pending: edits(old, Split(ours))}, {pending: edits(old, Split(theirs))}}
	var merged []string
	done := 0
	for len(sides[0].pending)+len(sides[1].pending) > 0 {
		r := nextRegion(old, &sides)
		text, reason := r.merge(join)
		if reason != "" {
			text = onClash(r, reason)
		}
		merged, done = append(append(merged, old[done:r.start]...), text...), r.end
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
