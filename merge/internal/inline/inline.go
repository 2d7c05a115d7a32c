// Package inline merges two edits of the same line.
package inline

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/outline"
	"github.com/git-memory/git-memory/merge/internal/stamp"
)

// Merge merges a line's indentation, marker, checkbox and words each on their own.
func Merge(kind outline.Kind, base, ours, theirs string) (string, bool) {
	old, oldBody := outline.CutPrefix(kind, base)
	first, firstBody := outline.CutPrefix(kind, ours)
	second, secondBody := outline.CutPrefix(kind, theirs)

	indent, _ := diff.Pick(old.Indent, first.Indent, second.Indent)
	marker, markerOK := diff.Pick(old.Marker, first.Marker, second.Marker)
	box, boxOK := diff.Pick(old.Box, first.Box, second.Box)
	if !markerOK && kind == outline.Heading || !boxOK && !strings.EqualFold(first.Box, second.Box) {
		return "", false
	}
	// One side ticked the task and the other replaced it: the tick must not pass to the new task.
	if first.Box != old.Box && secondBody != firstBody && !diff.Resembles(oldBody, secondBody) ||
		second.Box != old.Box && secondBody != firstBody && !diff.Resembles(oldBody, firstBody) {
		return "", false
	}
	body, ok := mergeBody(kind, oldBody, firstBody, secondBody)
	return indent + marker + box + body, ok
}

func mergeBody(kind outline.Kind, base, ours, theirs string) (string, bool) {
	picked, pickedOK := pickWords(base, ours, theirs)
	if pickedOK && kind != outline.Row { // a row keeps the padding of its other cells
		return picked, true
	}
	if body, ok := Stamps(base, ours, theirs); ok {
		return body, true
	}
	if kind == outline.Row {
		old, first, second := outline.Cells(base), outline.Cells(ours), outline.Cells(theirs)
		if len(old) == len(first) && len(old) == len(second) {
			return mergeCells(old, first, second, markdown.IsDelimiterRow(base))
		}
	}
	if pickedOK {
		return picked, true
	}
	return mergeWords(base, ours, theirs)
}

// pickWords is diff.Pick, where a change of spacing gives way.
func pickWords(base, ours, theirs string) (string, bool) {
	if text, ok := diff.Pick(base, ours, theirs); ok {
		return text, true
	}
	words, ok := diff.Pick(withoutSpaces(base), withoutSpaces(ours), withoutSpaces(theirs))
	if words == withoutSpaces(ours) {
		return ours, ok
	}
	return theirs, ok
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func mergeCells(base, ours, theirs []string, onlyLayout bool) (string, bool) {
	merged := make([]string, len(base))
	for i := range base {
		cell, ok := pickWords(base[i], ours[i], theirs[i])
		if !ok && !onlyLayout {
			if cell, ok = mergeWords(base[i], ours[i], theirs[i]); !ok {
				return "", false
			}
		}
		merged[i] = cell
	}
	return strings.Join(merged, "|"), true
}

// Stamps merges two "last updated" lines: the later date wins, and the rest of
// the line merges as usual. base may be empty, or have no date yet.
func Stamps(base, ours, theirs string) (string, bool) {
	first, firstOK := stamp.Find(ours)
	second, secondOK := stamp.Find(theirs)
	if !firstOK || !secondOK {
		return "", false
	}
	later, ok := stamp.Later(first, second)
	if !ok {
		return "", false
	}
	if old, ok := stamp.Find(base); ok {
		base = old.Blank()
	}
	line, ok := pickWords(base, first.Blank(), second.Blank())
	if !ok && first.Date != second.Date && isBare(first) && isBare(second) && unquoted(first.Before) == unquoted(second.Before) {
		line, ok = later.Blank(), true
	}
	if !ok {
		line, ok = mergeWords(base, first.Blank(), second.Blank())
	}
	return strings.Replace(line, stamp.Mark, later.Date, 1), ok && strings.Count(line, stamp.Mark) == 1
}

// isBare reports whether all that follows the date is about that one update: who
// made it, or a remark in brackets.
func isBare(s stamp.Stamp) bool {
	rest := strings.Trim(s.After, " \t\n*_\"'.。")
	inner := strings.TrimRight(strings.TrimLeft(rest, "(（"), ")）")
	bracketed := strings.IndexAny(rest, "(（") == 0 && !strings.HasSuffix(rest, inner) && !strings.ContainsAny(inner, "()（）")
	return rest == "" || bracketed || strings.HasPrefix(rest, "by ") && !strings.ContainsAny(rest, "|;,·")
}

func unquoted(text string) string { return strings.TrimRight(text, `"'`) }

// mergeWords applies both sides' edits to a line if they concern different facts.
// Edits close together could add up to a claim that neither side made: "Bob lives
// in Rome" out of "Ann lives in Oslo". So could a shared edit that one side took further.
func mergeWords(base, ours, theirs string) (string, bool) {
	const longestProse = 1 << 16 // bytes; a longer line is data, and slow to compare
	if len(base) > longestProse {
		return "", false
	}
	type edit struct {
		diff.Hunk[string]
		side int
	}
	words := diff.Words(base)
	var edits []edit
	addedBy := map[string]int{}
	for side, text := range []string{ours, theirs} {
		if !diff.Resembles(base, text) {
			return "", false
		}
		for _, hunk := range diff.Hunks(words, diff.Words(text)) {
			// The diff can place one shared edit at two spots in repetitive text.
			added := strings.TrimSpace(strings.Join(hunk.New, ""))
			if by, seen := addedBy[added]; seen && by != side && hunk.Start == hunk.End && added != "" {
				return "", false
			}
			edits, addedBy[added] = append(edits, edit{hunk, side}), side
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })

	var merged []string
	done := 0
	for i, e := range edits {
		if i > 0 && edits[i-1].side != e.side && (e.Start < done || !keepsApart(words[done:e.Start])) {
			return "", false
		}
		merged, done = append(append(merged, words[done:e.Start]...), e.New...), e.End
	}
	return strings.Join(append(merged, words[done:]...), ""), true
}

// keepsApart reports whether untouched words end a clause, or are three or more.
// Two characters of a script without spaces count as a word.
func keepsApart(words []string) bool {
	halves := 0
	for i, word := range words {
		r, _ := utf8.DecodeRuneInString(word)
		switch {
		case strings.ContainsRune("|，。；！？、", r), strings.ContainsRune(",.;!?", r) && i+1 < len(words) && words[i+1][0] == ' ':
			return true
		case diff.IsUnspaced(r):
			halves++
		case diff.IsWordRune(r):
			halves += 2
		}
	}
	return halves >= 6
}
