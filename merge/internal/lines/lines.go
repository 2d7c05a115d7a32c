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
// not clash, and white space gives way. join decides about lines that both sides
// added at the same place. Where the sides clash, the text has ours.
func Merge(base, ours, theirs string, join Join) (string, []clash.Clash) {
	base, ours, theirs = IndentAlike(base, ours, theirs)
	var clashes []clash.Clash
	merged := Settle(Split(base), Split(ours), Split(theirs), join, func(d Dispute) []string {
		if text, ok := withoutSpacing(d, join); ok {
			return text
		}
		found := clash.Between(d.Reason, strings.Join(d.Base, ""), strings.Join(d.Sides[0], ""), strings.Join(d.Sides[1], ""))
		clashes = append(clashes, clash.Shift(found, d.At[0], d.At[1])...)
		return d.Sides[0]
	})
	return strings.Join(merged, ""), clashes
}

// A Dispute is a stretch in which the two sides' changes clash.
type Dispute struct {
	Reason string
	Base   []string
	Start  int // of Base
	Sides  [2][]string
	At     [2]int      // where each of Sides starts
	Added  [2][]string // the part of Sides that is new
}

// Try is Settle that gives up: it reports whether there was no dispute.
func Try(base, ours, theirs []string, join Join) (merged []string, ok bool) {
	ok = true
	merged = Settle(base, ours, theirs, join, func(Dispute) []string {
		ok = false
		return nil
	})
	return merged, ok
}

// Settle is Merge for any lines or items, none of them empty. It puts what
// decide returns in the place of each dispute.
func Settle(base, ours, theirs []string, join Join, decide func(Dispute) []string) []string {
	sides := [2]side{{pending: edits(base, ours)}, {pending: edits(base, theirs)}}
	merged := make([]string, 0, max(len(ours), len(theirs)))
	done := 0
	for len(sides[0].pending)+len(sides[1].pending) > 0 {
		r := nextRegion(base, &sides)
		text, reason := r.merge(join)
		if reason != "" {
			text = decide(Dispute{reason, base[r.start:r.end], r.start, [2][]string{r.text(0), r.text(1)}, r.line, [2][]string{r.added(0), r.added(1)}})
		}
		merged, done = append(append(merged, base[done:r.start]...), text...), r.end
	}
	return append(merged, base[done:]...)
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
