// Package diff finds what two sequences of lines or words have in common.
package diff

import (
	"hash/maphash"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// None stands for an element without a partner.
const None = -1

// myersLimit bounds the input of the quadratic step. A bound on time would let
// a slow device and a fast one reach different merges.
const myersLimit = 10_000

// Align returns, for each element of a, the index of its partner in b, or None.
// Partners are equal and keep their order.
//
// Elements that occur once on each side anchor the alignment, as in a patience
// diff. go-diff aligns what lies between anchors.
func Align[T comparable](a, b []T) []int {
	partners := slices.Repeat([]int{None}, len(a))
	align(a, b, partners, 0, true)
	return partners
}

// align fills partners, which runs parallel to a. b starts at offset in the whole.
func align[T comparable](a, b []T, partners []int, offset int, seekAnchors bool) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		partners[0] = offset
		a, b, partners, offset = a[1:], b[1:], partners[1:], offset+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		partners[len(a)] = offset + len(b)
	}
	if len(a) == 0 || len(b) == 0 || len(a)+len(b) == 2 {
		return
	}
	if !seekAnchors {
		myers(a, b, partners, offset)
		return
	}
	alignAround(a, b, Unique(a, b), partners, offset)
}

// AlignRuns is Align for text that repeats itself, as a log does. An element may
// occur once on each side by chance, so it counts for as much as matches around it.
func AlignRuns[T comparable](a, b []T) []int {
	unique := Unique(a, b)
	// Each anchor is listed once for each match, so that the longest order is the heaviest.
	weighted, owners := make([]int64, 0, len(a)), make([]int, 0, len(a))
	for i, j := range unique {
		if j == None {
			continue
		}
		matches := func(step int) bool {
			return min(i, j)+step >= 0 && i+step < len(a) && j+step < len(b) && unique[i+step] == None && a[i+step] == b[j+step]
		}
		before, after := 0, 0
		for matches(-before - 1) {
			before++
		}
		for matches(after + 1) {
			after++
		}
		for k := range before + 1 + after {
			weighted, owners = append(weighted, int64(j)*int64(len(a))+int64(k)), append(owners, i)
		}
	}
	anchors, partners := slices.Repeat([]int{None}, len(a)), slices.Repeat([]int{None}, len(a))
	for _, k := range Increasing(weighted) {
		anchors[owners[k]] = unique[owners[k]]
	}
	alignAround(a, b, anchors, partners, 0)
	return partners
}

// alignAround keeps as many anchors as are in order, and aligns what lies between them.
func alignAround[T comparable](a, b []T, anchors, partners []int, offset int) {
	nextA, nextB := 0, 0
	for _, i := range Increasing(anchors) {
		j := anchors[i]
		align(a[nextA:i], b[nextB:j], partners[nextA:], offset+nextB, false)
		partners[i] = offset + j
		nextA, nextB = i+1, j+1
	}
	align(a[nextA:], b[nextB:], partners[nextA:], offset+nextB, false)
}

// Unique returns, for each element that occurs once in a and once in b, its
// index in b. Every other element of a gets None.
func Unique[T comparable](a, b []T) []int {
	// A map would hold the elements themselves, and outgrow the processor's cache in a long file.
	seed, slots := maphash.MakeSeed(), make([]int32, 2*len(a)+1) // an index in a, plus 1
	slotOf := func(element T) *int32 {
		at := int(maphash.Comparable(seed, element) % uint64(len(slots)))
		for slots[at] != 0 && a[slots[at]-1] != element {
			at = (at + 1) % len(slots)
		}
		return &slots[at]
	}
	partners, repeated := slices.Repeat([]int{None}, len(a)), make([]bool, len(a))
	for i, element := range a {
		if slot := slotOf(element); *slot == 0 {
			*slot = int32(i + 1)
		} else {
			repeated[i], repeated[*slot-1] = true, true
		}
	}
	i := None
	for j, element := range b {
		if i++; i == len(a) || a[i] != element { // most follow the one before
			i = int(*slotOf(element)) - 1
		}
		switch {
		case i == None || repeated[i]:
		case partners[i] == None:
			partners[i] = j
		default:
			partners[i], repeated[i] = None, true
		}
	}
	return partners
}

// Increasing returns the indexes of a longest increasing subsequence, skipping None.
func Increasing[T int | int64](values []T) []int {
	var tails []int
	previous := make([]int, len(values))
	for i, value := range values {
		if value == None {
			continue
		}
		length := len(tails)
		if length > 0 && values[tails[length-1]] >= value {
			length = sort.Search(length, func(k int) bool { return values[tails[k]] >= value })
		}
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	for k := len(tails) - 1; k > 0; k-- {
		tails[k-1] = previous[tails[k]]
	}
	return tails
}

func myers[T comparable](a, b []T, partners []int, offset int) {
	runesA, indexesA, runesB, indexesB := sharedAsRunes(a, b)
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	// The cost is the length times the size of a piece, so a very long input gets smaller pieces.
	length := len(runesA) + len(runesB)
	pieces := 1 + length/max(myersLimit/10, myersLimit/(1+length/(10*myersLimit)))
	for piece := range pieces {
		i, endA := len(runesA)*piece/pieces, len(runesA)*(piece+1)/pieces
		j, endB := len(runesB)*piece/pieces, len(runesB)*(piece+1)/pieces
		for _, step := range differ.DiffMainRunes(runesA[i:endA:endA], runesB[j:endB:endB], false) {
			count := utf8.RuneCountInString(step.Text)
			switch step.Type {
			case diffmatchpatch.DiffDelete:
				i += count
			case diffmatchpatch.DiffInsert:
				j += count
			case diffmatchpatch.DiffEqual:
				for range count {
					partners[indexesA[i]] = offset + indexesB[j]
					i, j = i+1, j+1
				}
			}
		}
	}
}

// sharedAsRunes spells the elements that both sides hold as runes, which is what
// go-diff compares, and gives the index that each came from.
func sharedAsRunes[T comparable](a, b []T) (runesA []rune, indexesA []int, runesB []rune, indexesB []int) {
	const firstRune = 0xE000 // past the surrogates, which do not survive in a string
	runes := make(map[T]rune, len(a))
	for _, element := range a {
		runes[element] = 0
	}
	next := rune(firstRune)
	for j, element := range b {
		r, shared := runes[element]
		if shared && r == 0 && next <= utf8.MaxRune {
			r, runes[element] = next, next
			next++
		}
		if r != 0 {
			runesB, indexesB = append(runesB, r), append(indexesB, j)
		}
	}
	for i, element := range a {
		if r := runes[element]; r != 0 {
			runesA, indexesA = append(runesA, r), append(indexesA, i)
		}
	}
	return runesA, indexesA, runesB, indexesB
}
