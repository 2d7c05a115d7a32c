package rival

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A side indexes the versions of a note.
type side int

const (
	nobody side = iota // the base's place
	ourSide
	theirSide
)

// versions knows which side added which line.
type versions struct {
	tallies map[string]*tally // by a line's text
	// places gives each version's lines with what they stand under.
	places [3]func() map[string]bool
}

// A tally says how often each version has a line.
type tally struct {
	count  [3]int
	inBase int // the index of one of them
}

func readVersions(path string, contents ...[]byte) versions {
	var v versions
	var baseLines []string
	var baseTallies []*tally
	for s, content := range contents {
		text := markdown.Decode(content)
		v.places[s] = sync.OnceValue(func() map[string]bool { return placesIn(path, text) })
		if v.tallies == nil {
			v.tallies = make(map[string]*tally, strings.Count(text, "\n"))
		}
		next := 0
		for raw := range markdown.Lines(text) {
			if next < len(baseLines) && raw == baseLines[next] { // most lines follow the base, and need no look-up
				baseTallies[next].count[s]++
				next++
				continue
			}
			t := v.tallyOf(raw)
			if t.count[s]++; side(s) == nobody {
				t.inBase, baseLines, baseTallies = next, append(baseLines, raw), append(baseTallies, t)
			}
			if t.count[nobody] > 0 {
				next = t.inBase + 1
			}
		}
	}
	return v
}

func (v versions) tallyOf(raw string) *tally {
	level, text := markdown.Heading(raw)
	if level == 0 {
		text = bare(raw)
	}
	t := v.tallies[text]
	if t == nil {
		t = &tally{}
		v.tallies[text] = t
	}
	return t
}

// addedBy names the side that has a line more often than the other two versions.
func (t *tally) addedBy() side {
	switch {
	case t == nil:
		return nobody
	case t.count[ourSide] > max(t.count[nobody], t.count[theirSide]):
		return ourSide
	case t.count[theirSide] > max(t.count[nobody], t.count[ourSide]):
		return theirSide
	}
	return nobody
}

// suspects pairs the texts, one from each side, that contradict each other.
// They open with the same words, so sorting brings them together.
func (v versions) suspects() (pairs [][2]string) {
	type addition struct {
		text, key string
		claim     overlap.Claim
		by        side
	}
	var added []*addition
	for text, t := range v.tallies {
		if by := t.addedBy(); by != nobody {
			claim := overlap.ClaimOf(text)
			added = append(added, &addition{text, claim.Key(), claim, by})
		}
	}
	slices.SortFunc(added, func(a, b *addition) int {
		return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.text, b.text))
	})
	for i, a := range added {
		for _, b := range added[i+1 : min(i+1+mostNeighbors, len(added))] {
			if len(pairs) < mostSuspects && a.by != b.by && a.claim.Contradicts(b.claim) {
				pairs = append(pairs, [2]string{a.text, b.text})
			}
		}
	}
	return pairs
}

// addedAmong maps each suspect's text to the indexes of the lines at which a side added it.
func (v versions) addedAmong(lines []*line, suspects [][2]string) map[string][]int {
	added := map[string][]int{}
	for _, texts := range suspects {
		added[texts[0]], added[texts[1]] = nil, nil
	}
	for i, l := range lines {
		if found, isSuspect := added[l.text]; isSuspect && len(found) < mostCopies && v.isAdded(l) {
			added[l.text] = append(found, i)
		}
	}
	return added
}

// isAdded tells a side's new line from its older copies, by what they stand under.
func (v versions) isAdded(l *line) bool {
	t := v.tallies[l.text]
	by := t.addedBy()
	other := ourSide + theirSide - by
	return t.count[nobody]+t.count[other] == 0 || v.places[by]()[l.place()] && !v.places[other]()[l.place()]
}

// inOwnEntry reports whether the side that added l also added what it stands under.
func (v versions) inOwnEntry(l *line) bool {
	return len(l.under) > 0 && v.tallies[l.under[len(l.under)-1]].addedBy() == v.tallies[l.text].addedBy()
}

func (l *line) place() string { return strings.Join(l.under, "\n") + "\n" + l.text }

func placesIn(path, text string) map[string]bool {
	places := map[string]bool{}
	for _, l := range readLines(path, text) {
		places[l.place()] = true
	}
	return places
}
