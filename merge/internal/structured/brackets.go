package structured

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/flow"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// mergeInBrackets is a second try after a clash, which looks into lists in
// brackets. It knows no format, so its result must be checked.
func mergeInBrackets(base, ours, theirs string) (string, bool) {
	clean := true
	merged := lines.Settle(lines.Split(base), lines.Split(ours), lines.Split(theirs), lines.Blocks, func(d lines.Dispute) []string {
		text, ok := mergeList([3]string{strings.Join(d.Base, ""), strings.Join(d.Sides[0], ""), strings.Join(d.Sides[1], "")})
		clean = clean && ok
		return []string{text}
	})
	return strings.Join(merged, ""), clean
}

// mergeList merges the elements of the list that opens in each text. Texts in
// which none opens are taken for some lines of a longer list.
func mergeList(texts [3]string) (string, bool) {
	type surroundings struct{ before, after string }
	var around [3]surroundings
	var elements [3][]string
	var layouts [3]flow.Layout
	opens := strings.Contains(texts[0], "[")
	for i, text := range texts {
		if !opens {
			text = "[" + text + "]"
		}
		start, ok := strings.IndexByte(text, '['), false
		if start >= 0 {
			elements[i], layouts[i], ok = flow.Read(text[start:])
		}
		if !ok {
			return "", false
		}
		around[i] = surroundings{text[:start], layouts[i].After()}
	}
	merged, clean := lines.Try(elements[0], elements[1], elements[2], lines.Records)
	if !clean || around[0] != around[1] || around[1] != around[2] {
		return "", false
	}
	// A length that neither side changed may be fixed, as that of a size or a colour is.
	if count := len(elements[0]); count == len(elements[1]) && count == len(elements[2]) && count != len(merged) {
		return "", false
	}
	text, ok := layouts[1].Write(merged, layouts[2])
	if ok && !opens {
		text = strings.TrimSuffix(text[1:], "]")
	}
	return around[0].before + text, ok
}
