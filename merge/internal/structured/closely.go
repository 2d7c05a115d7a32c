package structured

import (
	"strings"

	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/flow"
	"github.com/git-memory/git-memory/merge/internal/lines"
)

// mergeClosely is a second try after a clash, which looks past shared indentation
// and into lists in brackets. It knows no format, so its result must be checked.
func mergeClosely(base, ours, theirs string) (string, bool) {
	first, second, clean := lines.Split(ours), lines.Split(theirs), true
	merged := lines.Settle(reindented(lines.Split(base), first, second), first, second, lines.Blocks, func(d lines.Dispute) []string {
		text, ok := mergeList([3]string{strings.Join(d.Base, ""), strings.Join(d.Sides[0], ""), strings.Join(d.Sides[1], "")})
		clean = clean && ok
		return []string{text}
	})
	return strings.Join(merged, ""), clean
}

// reindented gives each line of base the indentation that both sides gave it,
// so that their other changes stand apart.
func reindented(base, ours, theirs []string) []string {
	words := func(lines []string) []string {
		words := make([]string, len(lines))
		for i, line := range lines {
			words[i] = strings.Join(strings.Fields(line), " ")
		}
		return words
	}
	old := words(base)
	inOurs, inTheirs := diff.Align(old, words(ours)), diff.Align(old, words(theirs))
	for i := range base {
		if a, b := inOurs[i], inTheirs[i]; a != diff.None && b != diff.None && ours[a] == theirs[b] {
			base[i] = ours[a]
		}
	}
	return base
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
	clean := around[0] == around[1] && around[1] == around[2]
	merged := lines.Settle(elements[0], elements[1], elements[2], lines.Records, func(lines.Dispute) []string {
		clean = false
		return nil
	})
	// A length that neither side changed may be fixed, as that of a size or a colour is.
	if count := len(elements[0]); count == len(elements[1]) && count == len(elements[2]) && count != len(merged) {
		return "", false
	}
	text, ok := layouts[1].Write(merged, layouts[2])
	if ok && !opens {
		text = strings.TrimSuffix(text[1:], "]")
	}
	return around[0].before + text, clean && ok
}
