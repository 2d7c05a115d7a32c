package lines

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// withoutSpacing merges a dispute again, with the changes to white space out of the way.
func withoutSpacing(d Dispute, join Join) (merged []string, ok bool) {
	base, sides := slices.Clone(d.Base), [2][]string{slices.Clone(d.Sides[0]), slices.Clone(d.Sides[1])}
	old, first, second := squeezed(base), squeezed(sides[0]), squeezed(sides[1])
	for j, k := range diff.Align(first, second) {
		if k != diff.None && markdown.Indent(sides[0][j]) == markdown.Indent(sides[1][k]) {
			sides[1][k] = sides[0][j]
		}
	}
	partners := [2][]int{diff.Align(old, first), diff.Align(old, second)}
	var addsLines [2]bool
	for s := range 2 {
		kept := len(slices.DeleteFunc(slices.Clone(partners[s]), func(j int) bool { return j == diff.None }))
		addsLines[s] = len(sides[s]) != kept && len(sides[s]) != len(base)
	}
	bothIndented := false
	for i, line := range d.Base {
		var versions [2]*string // nil where a side deleted the line
		var indents [2]string
		for s := range 2 {
			if j := partners[s][i]; j != diff.None {
				versions[s] = &sides[s][j]
			} else if len(sides[s]) == len(base) {
				versions[s] = &sides[s][i]
			}
			if indents[s] = markdown.Indent(line); versions[s] != nil {
				indents[s] = markdown.Indent(*versions[s])
			}
		}
		indent, agreed := diff.Pick(markdown.Indent(line), indents[0], indents[1])
		bothIndented = bothIndented || indents[0] == indents[1] && indent != markdown.Indent(line)
		// Lines that a side added would be left at the old depth, which changes what code means.
		staysBehind := func(s int) bool { return addsLines[s] && indents[s] != indent && (versions[s] != nil || !bothIndented) }
		if !agreed || staysBehind(0) || staysBehind(1) {
			return nil, false
		}
		if a, b := partners[0][i], partners[1][i]; a != diff.None && b != diff.None {
			line, _ = diff.Pick(line, d.Sides[0][a], d.Sides[1][b])
		}
		base[i] = indent + strings.TrimLeft(line, " \t")
		for s, version := range versions {
			if partners[s][i] != diff.None {
				*version = base[i]
			} else if version != nil && indents[s] != indent {
				if !diff.Resembles(line, *version) {
					return nil, false // it is another line, which the indentation was not meant for
				}
				*version = indent + strings.TrimLeft(*version, " \t")
			}
		}
	}
	ok = true
	merged = Settle(base, sides[0], sides[1], join, func(Dispute) []string {
		ok = false
		return nil
	})
	return merged, ok
}

func squeezed(lines []string) []string {
	words := make([]string, len(lines))
	for i, line := range lines {
		if words[i] = strings.Trim(line, " \n"); !strings.Contains(strings.TrimLeft(line, " \t"), "\t") { // tabs may divide columns
			words[i] = diff.Squeeze(line)
		}
	}
	return words
}
