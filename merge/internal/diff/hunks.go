package diff

import "slices"

// A Hunk replaces the elements from Start up to End with New, which begins at
// index At of the changed sequence.
type Hunk[T comparable] struct {
	Start, End int
	At         int
	New        []T
}

// Hunks returns the changes that turn before into after, in order.
func Hunks[T comparable](before, after []T) []Hunk[T] {
	var hunks []Hunk[T]
	start, at := 0, 0
	for i, j := range append(Align(before, after), len(after)) {
		if j == None {
			continue
		}
		if i > start || j > at {
			hunks = append(hunks, Hunk[T]{Start: start, End: i, At: at, New: after[at:j]})
		}
		start, at = i+1, j+1
	}
	return hunks
}

// Pick merges one value: it takes the side that changed it. It reports false
// when the sides changed it in two ways.
func Pick[T comparable](base, ours, theirs T) (T, bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

// Weave joins two sequences so that each keeps its order and what they share
// appears once. join orders the stretches that lie between shared elements.
func Weave[T comparable](a, b []T, join func(a, b []T) []T) []T {
	woven := make([]T, 0, len(a)+len(b))
	next := 0
	for _, hunk := range Hunks(a, b) {
		woven = append(woven, a[next:hunk.Start]...)
		woven = append(woven, join(a[hunk.Start:hunk.End], hunk.New)...)
		next = hunk.End
	}
	return append(woven, a[next:]...)
}

// WeaveAround is Weave in which only the anchors count as shared.
func WeaveAround[T comparable](a, b []T, isAnchor func(T) bool, join func(a, b []T) []T) []T {
	anchors := func(all []T) []T {
		return slices.DeleteFunc(slices.Clone(all), func(element T) bool { return !isAnchor(element) })
	}
	woven, first := make([]T, 0, len(a)+len(b)), anchors(a)
	for i, partner := range Align(first, anchors(b)) {
		if partner == None {
			continue
		}
		endA, endB := slices.Index(a, first[i]), slices.Index(b, first[i])
		if endA+endB > 0 {
			woven = append(woven, join(a[:endA], b[:endB])...)
		}
		woven, a, b = append(woven, first[i]), a[endA+1:], b[endB+1:]
	}
	return append(woven, join(a, b)...)
}

// Distinct removes, in place, each element that has occurred before.
func Distinct(list []string) []string {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(list, func(element string) bool {
		repeated := seen[element]
		seen[element] = true
		return repeated
	})
}
