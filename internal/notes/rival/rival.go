// Package rival finds, in a merged note, the lines that the two sides added and
// that seem to disagree: "Deploy on Monday" and "Deploy on Friday". It is a guess,
// so it only points them out. It reads no file, and knows nothing of how the merge was made.
package rival

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/policy"
)

// These bound the work on one note.
const (
	largestNote   = 4 << 20 // bytes
	mostPairs     = 20
	mostNeighbors = 64    // lines that each new one is compared with, in one direction
	mostSuspects  = 5000  // pairs of texts that contradict each other
	mostCopies    = 32    // of one text
	mostTrials    = 20000 // pairs of lines whose surroundings are read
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
	return Begin(path, base, ours, theirs).In(merged)
}

// A Search is the part of Find that needs no merged text, and so can run beside the merge.
type Search struct {
	path     string
	versions versions
	suspects [][2]string
}

// Begin compares the lines that the sides added.
func Begin(path string, base, ours, theirs []byte) Search {
	if !Reads(path) || max(len(base), len(ours), len(theirs)) > largestNote {
		return Search{}
	}
	versions := readVersions(path, base, ours, theirs)
	return Search{path, versions, versions.suspects()}
}

// In finishes the search. Most have no suspects, and then the note need not be parsed.
func (s Search) In(merged []byte) []Pair {
	if len(s.suspects) == 0 || len(merged) > 2*largestNote {
		return nil
	}
	lines := readLines(s.path, markdown.Decode(merged))
	added := s.versions.addedAmong(lines, s.suspects)
	var pairs []Pair
	paired, trials := map[int]bool{}, 0
	for _, texts := range s.suspects {
		for _, i := range added[texts[0]] {
			for _, j := range added[texts[1]] {
				a, b := lines[min(i, j)], lines[max(i, j)]
				if trials == mostTrials || paired[i] || paired[j] {
					continue
				}
				if trials++; s.versions.sameSubject(a, b) && !inSeries(lines, i, j) && !inSeries(lines, j, i) {
					paired[i], paired[j] = true, true
					pairs = append(pairs, Pair{s.path, a.number, a.text, b.number, b.text})
				}
			}
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.Line, b.Line) })
	return withoutSecrets(s.path, merged, pairs[:min(len(pairs), mostPairs)])
}

// inSeries reports whether line i stands near a third of the same pattern. Then the
// note keeps a list of such lines, as a changelog does, and two more are no dispute.
func inSeries(lines []*line, i, j int) bool {
	const near = 16 // lines
	for k := max(0, i-near); k < min(len(lines), i+1+near); k++ {
		third := lines[k]
		fits := func(l *line) bool { return third.text == l.text || third.claim().Contradicts(l.claim()) }
		if k != i && k != j && slices.Equal(third.under, lines[i].under) && fits(lines[i]) && fits(lines[j]) {
			return true
		}
	}
	return false
}
