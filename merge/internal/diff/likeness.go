package diff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Alike is the likeness from which one text counts as an edit of another.
const Alike = 0.5

// A Bag holds the words of a text as sorted hashes, without case or punctuation.
type Bag []uint32

// NewBag returns the words of text.
func NewBag(text string) Bag {
	const seed, prime = 2166136261, 16777619 // FNV-1a
	bag := make(Bag, 0, len(text)/4)
	inWord := false
	for _, r := range text {
		if !IsWordRune(r) {
			inWord = false
			continue
		}
		unspaced := IsUnspaced(r)
		if !inWord || unspaced {
			bag = append(bag, seed)
		}
		bag[len(bag)-1] = (bag[len(bag)-1] ^ uint32(unicode.ToLower(r))) * prime //nolint:gosec // a rune is never negative
		inWord = !unspaced
	}
	slices.Sort(bag)
	return bag
}

// Bags returns the Bag of each text.
func Bags(texts []string) []Bag {
	bags := make([]Bag, len(texts))
	for i, text := range texts {
		bags[i] = NewBag(text)
	}
	return bags
}

// Likeness is the share of their words that two texts have in common, from 0 to 1.
func (a Bag) Likeness(b Bag) float64 {
	const lopsided = 100 // the share is then next to nothing, and slow to count
	if len(a) > lopsided*len(b) || len(b) > lopsided*len(a) {
		return 0
	}
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return float64(2*shared) / float64(max(1, len(a)+len(b)))
}

// A Pair is an index into an old sequence and one into a new sequence.
type Pair struct{ Old, New int }

// Closest pairs old with new elements, the most alike first, and returns the
// partner of each old one or None. In long sequences it compares only elements
// at about the same position, to stay linear.
func Closest(oldCount, newCount int, likeness func(i, j int) float64) []int {
	type candidate struct {
		likeness float64
		old, new int32 // a long file has millions of these
	}
	reach := max(8, 50_000/max(1, oldCount))
	var candidates []candidate
	partners := slices.Repeat([]int{None}, oldCount)
	for i := range oldCount {
		middle := i * newCount / oldCount
		for j := max(0, middle-reach); j < min(newCount, middle+reach); j++ {
			if score := likeness(i, j); score >= Alike {
				candidates = append(candidates, candidate{score, int32(i), int32(j)})
			}
		}
	}
	distance := func(c candidate) int {
		middle := int(c.old) * newCount / oldCount
		return max(int(c.new)-middle, middle-int(c.new))
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), distance(a)-distance(b), int(a.old-b.old), int(a.new-b.new))
	})
	taken := make([]bool, newCount)
	for _, c := range candidates {
		if partners[c.old] == None && !taken[c.new] {
			partners[c.old], taken[c.new] = int(c.new), true
		}
	}
	return partners
}

// Extends reports whether one text is the other with more at its end.
func Extends(a, b string) bool {
	shared := min(len(a), len(b))
	return shared > 0 && a[:shared] == b[:shared]
}

// Resembles reports whether after reads as an edit of before, not as other text.
func Resembles(before, after string) bool {
	return Extends(strings.TrimSpace(before), strings.TrimSpace(after)) || NewBag(before).Likeness(NewBag(after)) >= Alike
}
