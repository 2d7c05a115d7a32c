// Package flow reads and writes a list in brackets, as YAML and TOML have it.
package flow

import (
	"cmp"
	"strings"

	"github.com/git-memory/git-memory/merge/internal/limit"
)

// A Layout is the text before, between and after the elements of a list.
type Layout struct{ open, comma, end string }

const space = " \t\n"

// Read takes text that starts with a bracket, and may go on after the list. It
// fails if the list does not close, holds a comment or is past the limit of values.
func Read(text string) (elements []string, layout Layout, ok bool) {
	layout.open = text[:len(text)-len(strings.TrimLeft(text[1:], space))]
	start, depth, quote := len(layout.open), 0, byte(0)
	for i := start; i < len(text) && len(elements) <= limit.Values; i++ {
		switch c := text[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (i == start || strings.IndexByte(" [{'", text[i-1]) >= 0):
			quote = c
		case c == '#' && strings.IndexByte(space, text[i-1]) >= 0:
			return nil, layout, false
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ']'):
			element := strings.TrimRight(text[start:i], space)
			if element != "" {
				elements = append(elements, element)
			}
			if c == ']' {
				layout.end = text[start+len(element):]
				return elements, layout, true
			}
			start = len(text) - len(strings.TrimLeft(text[i+1:], space))
			layout.comma, i = cmp.Or(layout.comma, text[i:start]), start-1
		}
	}
	return nil, layout, false
}

// Write lays elements out, with other's comma if l has none. It fails if the
// commas alone would be past the limit of size.
func (l Layout) Write(elements []string, other Layout) (string, bool) {
	comma := cmp.Or(l.comma, other.comma, ", ")
	if len(elements)*len(comma) > limit.Bytes {
		return "", false
	}
	return l.open + strings.Join(elements, comma) + l.end, true
}

// After returns the text that follows the list.
func (l Layout) After() string {
	_, after, _ := strings.Cut(l.end, "]")
	return after
}
