package lines

import (
	"slices"
	"strconv"

	"github.com/git-memory/git-memory/merge/internal/diff"
)

// Order lists each name that either side has, once. If only one side
// changed the order of the old names, its order holds.
func Order(base, ours, theirs []string) []string {
	positions := make(map[string]int, len(base))
	for i, name := range base {
		positions[name] = i
	}
	keepsOrder := func(names []string) bool {
		next := 0
		for _, name := range names {
			if next < len(base) && name == base[next] { // most do, and a look-up in a large map is slow
				next++
			} else if at, isOld := positions[name]; isOld && at < next {
				return false
			} else if isOld {
				next = at + 1
			}
		}
		return true
	}
	if keepsOrder(ours) && !keepsOrder(theirs) {
		ours, theirs = theirs, ours
	}
	if !keepsOrder(ours) { // theirs gives only its new names
		theirs = diff.Distinct(slices.Concat(ours, theirs))[len(ours):]
	}
	return diff.Distinct(diff.Weave(ours, theirs, diff.InOrder))
}

// Numbered tells repeated names apart, by giving each repeat a number.
func Numbered(names []string) []string {
	numbered, uses := slices.Clone(names), make(map[string]int, len(names))
	for i, name := range names {
		if uses[name]++; uses[name] > 1 {
			numbered[i] += "\x00" + strconv.Itoa(uses[name])
		}
	}
	return numbered
}
