// Package merge combines two devices' changes to a file the way a careful person
// would, and shows changes word by word. It prints nothing and runs no process.
package merge

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/clash"
)

// A Clash is a disagreement that only the owner can settle.
type Clash struct {
	// Line is where the clash starts in ours, counted from 1. If ours deleted
	// the text, it is a line next to where the text was.
	Line int
	// Base, Ours and Theirs hold the text in dispute, without its last line
	// ending. They are empty where a version has no such text, and for a clash
	// of the whole file.
	Base, Ours, Theirs string
	// Reason says what happened in plain words.
	Reason string
}

// A Result is the outcome of a merge. With any clash, Text is exactly ours.
type Result struct {
	Text    []byte
	Clashes []Clash
}

// Files merges the changes that ours and theirs each made to base, which is
// empty when both sides created the file. The path only selects the format.
//
// Swapping ours and theirs changes neither the merged text nor whether there is
// a clash, and no conflict marker is ever added. A file past a limit of size or
// nesting merges by line where that is safe, and otherwise clashes.
func Files(path string, base, ours, theirs []byte) Result {
	switch {
	case bytes.Equal(base, theirs) || bytes.Equal(ours, theirs):
		return Result{Text: ours}
	case bytes.Equal(base, ours):
		return Result{Text: theirs}
	case isBinary(path, base) || isBinary(path, ours) || isBinary(path, theirs):
		return Result{Text: ours, Clashes: []Clash{{Line: 1, Reason: clash.Binary}}}
	}

	// Every device puts the sides in the same order, so all break ties alike.
	sides, ourSide := [2][]byte{ours, theirs}, 0
	if bytes.Compare(ours, theirs) > 0 {
		sides[0], sides[1], ourSide = sides[1], sides[0], 1
	}
	s, err := narrow(base, sides[0], sides[1])
	if err != nil {
		return Result{Text: ours, Clashes: []Clash{{Line: 1, Reason: err.Error()}}}
	}
	text, clashes := mergeText(path, s)
	if len(clashes) > 0 {
		ourLines := bytes.Count(s.head, []byte("\n")) + strings.Count(s.versions[1+ourSide].text, "\n") + bytes.Count(s.tail, []byte("\n"))
		return Result{Text: ours, Clashes: report(clashes, ourSide, ourLines)}
	}
	return Result{Text: s.file(text)}
}

// Favoring merges like Files, but never stops: every spot that clashes takes
// preferred's text, and all other changes of both sides survive. If the file
// clashes as a whole, as a binary one does, the result is preferred.
func Favoring(path string, base, preferred, other []byte) []byte {
	result := Files(path, base, preferred, other)
	if len(result.Clashes) == 0 || result.Clashes[0].Reason == clash.Binary {
		return result.Text
	}
	s, err := narrow(base, preferred, other)
	if err != nil {
		return preferred
	}
	if text, _ := mergeText(path, s); text != s.versions[1].text {
		return s.file(text)
	}
	return preferred
}

func report(found []clash.Clash, ourSide, ourLines int) []Clash {
	clashes := make([]Clash, len(found))
	for i, c := range found {
		clashes[i] = Clash{
			Line:   max(1, min(c.Sides[ourSide].Line+1, ourLines)),
			Base:   strings.TrimSuffix(c.Base, "\n"),
			Ours:   strings.TrimSuffix(c.Sides[ourSide].Text, "\n"),
			Theirs: strings.TrimSuffix(c.Sides[1-ourSide].Text, "\n"),
			Reason: c.Reason,
		}
	}
	slices.SortStableFunc(clashes, func(a, b Clash) int { return cmp.Compare(a.Line, b.Line) })
	return clashes
}
