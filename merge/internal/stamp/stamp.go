// Package stamp recognises "last updated" lines and tells which of two is later.
package stamp

import (
	"slices"
	"strings"
	"unicode"
)

// A Stamp is a line that says when the note was last changed.
type Stamp struct{ Before, Date, After string }

// Find reads line as a stamp. A date counts only right after a label such as
// "Last updated" that names nothing but the note: "Passport updated" is a fact.
func Find(line string) (Stamp, bool) {
	lower := strings.ToLower(line)
	hints := []string{"updat", "modif", "last", "更新", "修改", "编辑"} // spare most lines the pattern
	if !slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
		return Stamp{}, false
	}
	from := 0
	for _, at := range datePattern().FindAllStringIndex(line, -1) {
		if isLabel(line[from:at[0]]) {
			return Stamp{line[:at[0]], line[at[0]:at[1]], line[at[1]:]}, true
		}
		from = at[1]
	}
	return Stamp{}, false
}

// HasDate reports whether text names a day.
func HasDate(text string) bool { return datePattern().MatchString(text) }

// Blank returns the line with a fixed mark in place of its date.
func (s Stamp) Blank() string { return s.Before + Mark + s.After }

// Mark stands for the date in a Blank line. It is one word, and a noncharacter that text does not hold.
const Mark = "\uFDD0"

// isLabel reports whether the last clause of text is a stamp's label.
func isLabel(text string) bool {
	clauses := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("|·•—–(（,，;；.。", r) })
	for _, clause := range slices.Backward(clauses) {
		label := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, clause)
		if label != "" && !weekdayPattern().MatchString(label) {
			return labelPattern().MatchString(label)
		}
	}
	return false
}
