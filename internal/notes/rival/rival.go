// Package rival finds, in a merged note, the lines that the two sides added and
// that seem to disagree: "Deploy on Monday" and "Deploy on Friday". It is a guess,
// so it only points them out. It reads no file, and knows nothing of how the merge was made.
package rival

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/policy"
)

// These bound the work on one note.
const (
	largestNote   = 4 << 20 // bytes
	mostPairs     = 20
	mostSuspects  = 1000 // pairs whose surroundings are read
	mostNeighbors = 16   // lines that each is compared with, in one direction
)

// A Pair is two lines of a merged note. Lines count from 1, and Line is the
// earlier. The texts hold no bullet, marker or secret.
type Pair struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Text      string `json:"text"`
	OtherLine int    `json:"other_line"`
	OtherText string `json:"other_text"`
}

// Reads reports whether the file at path is prose, the only kind that can have rivals.
func Reads(path string) bool { return policy.IsNote(path) || strings.HasSuffix(path, ".txt") }

// Find returns the rivals in merged, in its order. Swapping ours and theirs changes nothing.
func Find(path string, base, ours, theirs, merged []byte) []Pair {
	if !Reads(path) || max(len(base), len(ours), len(theirs), len(merged)) > largestNote || slices.Contains(merged, 0) {
		return nil
	}
	lines := readMerged(path, base, ours, theirs, merged)
	var pairs []Pair
	for _, found := range pairUp(lines) {
		a, b := lines[found[0]], lines[found[1]]
		pairs = append(pairs, Pair{path, a.number, a.text, b.number, b.text})
	}
	return withoutSecrets(path, merged, pairs)
}

// pairUp returns indexes into lines, each in one pair at most. Rivals open with
// the same words, so sorting brings them together.
func pairUp(lines []*line) (pairs [][2]int) {
	var added []int
	for i, l := range lines {
		if l.addedBy != nobody && l.read().key != "" {
			added = append(added, i)
		}
	}
	slices.SortStableFunc(added, func(i, j int) int { return strings.Compare(lines[i].key, lines[j].key) })
	paired, suspects := map[int]bool{}, 0
	for at, i := range added {
		for _, j := range added[at+1 : min(at+1+mostNeighbors, len(added))] {
			a, b := lines[i], lines[j]
			if suspects == mostSuspects || a.addedBy == b.addedBy || paired[i] || paired[j] || !a.claim.Contradicts(b.claim) || !sameSubject(a, b) {
				continue
			}
			if suspects++; !inSeries(lines, i, j) && !inSeries(lines, j, i) {
				paired[i], paired[j], pairs = true, true, append(pairs, [2]int{min(i, j), max(i, j)})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	return pairs[:min(len(pairs), mostPairs)]
}

// inSeries reports whether line i stands near a third of the same pattern. Then the
// note keeps a list of such lines, as a changelog does, and two more are no dispute.
func inSeries(lines []*line, i, j int) bool {
	for k := max(0, i-mostNeighbors); k < min(len(lines), i+1+mostNeighbors); k++ {
		third := lines[k]
		fits := func(l *line) bool { return third.read().key == l.key || third.claim.Contradicts(l.claim) }
		if k != i && k != j && slices.Equal(third.under, lines[i].under) && fits(lines[i]) && fits(lines[j]) {
			return true
		}
	}
	return false
}
