package rival

import (
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
)

// A side indexes the versions of a note.
type side int

const (
	nobody side = iota // the base's place
	ourSide
	theirSide
)

// readMerged returns the merged note's lines, and says which side alone added each.
// It returns none unless both sides added some.
func readMerged(path string, base, ours, theirs, merged []byte) []*line {
	counts := map[string]tally{}
	var placed [3]func() map[string]bool
	for s, content := range [][]byte{base, ours, theirs} {
		text := markdown.Decode(content)
		for raw := range markdown.Lines(text) {
			words := titleOf(raw)
			count := counts[words]
			count[s]++
			counts[words] = count
		}
		placed[s] = sync.OnceValue(func() map[string]bool { return placesIn(path, text) })
	}
	var adds [3]bool
	for words, count := range counts {
		adds[count.addedBy()] = adds[count.addedBy()] || words != ""
	}
	if !adds[ourSide] || !adds[theirSide] {
		return nil
	}
	lines := readLines(path, markdown.Decode(merged))
	for _, l := range lines {
		count := counts[l.text]
		by := count.addedBy()
		// Words that the note has more than once are told apart by what they stand under.
		if other := ourSide + theirSide - by; by != nobody && (count[nobody]+count[other] == 0 || placed[by]()[l.place()] && !placed[other]()[l.place()]) {
			l.addedBy = by
		}
		l.inOwnEntry = len(l.under) > 0 && counts[l.under[len(l.under)-1]].addedBy() == l.addedBy
	}
	return lines
}

// A tally says how often each version has a line.
type tally [3]int

func (t tally) addedBy() side {
	switch {
	case t[ourSide] > max(t[nobody], t[theirSide]):
		return ourSide
	case t[theirSide] > max(t[nobody], t[ourSide]):
		return theirSide
	}
	return nobody
}

// titleOf is bare for a line that may be a heading.
func titleOf(raw string) string {
	if level, title := markdown.Heading(raw); level > 0 {
		return title
	}
	return bare(raw)
}

func (l *line) place() string { return strings.Join(l.under, "\n") + "\n" + l.text }

func placesIn(path, text string) map[string]bool {
	places := map[string]bool{}
	for _, l := range readLines(path, text) {
		places[l.place()] = true
	}
	return places
}
