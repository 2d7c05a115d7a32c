package lines

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
)

// withoutSpacing merges a dispute again, with the changes to white space out of the way.
func withoutSpacing(d Dispute, join Join) (merged []string, ok bool) {
	r := newRespacer(d)
	for i := range d.Base {
		if !r.respace(i) {
			return nil, false
		}
	}
	return Try(r.base, r.sides[0], r.sides[1], join)
}

// A respacer gives each line of a dispute the same white space in all three versions.
type respacer struct {
	Dispute
	base         []string
	sides        [2][]string
	partners     [2][]int // by base line: the side's line with the same words
	addsLines    [2]bool
	bothIndented bool // some line so far
}

func newRespacer(d Dispute) *respacer {
	r := &respacer{Dispute: d, base: slices.Clone(d.Base), sides: [2][]string{slices.Clone(d.Sides[0]), slices.Clone(d.Sides[1])}}
	old, words := squeezed(d.Base), [2][]string{squeezed(d.Sides[0]), squeezed(d.Sides[1])}
	for j, k := range diff.Align(words[0], words[1]) {
		if k != diff.None && markdown.Indent(d.Sides[0][j]) == markdown.Indent(d.Sides[1][k]) {
			r.sides[1][k] = d.Sides[0][j]
		}
	}
	for s, side := range words {
		r.partners[s] = diff.Align(old, side)
		kept := len(slices.DeleteFunc(slices.Clone(r.partners[s]), func(j int) bool { return j == diff.None }))
		r.addsLines[s] = len(side) != kept && len(side) != len(old)
	}
	return r
}

// version returns side s's line for base line i and its indentation. For a deleted line, that is nil and the base's.
func (r *respacer) version(s, i int) (line *string, indent string) {
	j := r.partners[s][i]
	if j == diff.None && len(r.sides[s]) != len(r.base) {
		return nil, markdown.Indent(r.Base[i])
	} else if j == diff.None {
		j = i
	}
	return &r.sides[s][j], markdown.Indent(r.sides[s][j])
}

// respace fails if a change of indentation may have a meaning that the other side's change would break.
func (r *respacer) respace(i int) bool {
	line := r.Base[i]
	_, firstIndent := r.version(0, i)
	_, secondIndent := r.version(1, i)
	indent, agreed := diff.Pick(markdown.Indent(line), firstIndent, secondIndent)
	r.bothIndented = r.bothIndented || firstIndent == secondIndent && indent != markdown.Indent(line)
	if a, b := r.partners[0][i], r.partners[1][i]; a != diff.None && b != diff.None {
		line, _ = diff.Pick(line, r.Sides[0][a], r.Sides[1][b])
	}
	r.base[i] = indent + strings.TrimLeft(line, " \t")
	for s := range 2 {
		switch version, own := r.version(s, i); {
		case own != indent && r.addsLines[s] && (version != nil || !r.bothIndented):
			return false // its new lines would be left at the old depth
		case r.partners[s][i] != diff.None:
			*version = r.base[i]
		case version == nil || own == indent:
		case !diff.Resembles(line, *version):
			return false // it is another line, which the indentation was not meant for
		default:
			*version = indent + strings.TrimLeft(*version, " \t")
		}
	}
	return agreed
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
