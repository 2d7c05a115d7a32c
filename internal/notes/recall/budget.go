package recall

import (
	"slices"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// A Budget bounds what one recall puts in a prompt.
type Budget struct{ Claims, Chars int }

// dropRepeats ignores a candidate that a better one repeats.
func dropRepeats(candidates []candidate) {
	texts := make([]*overlap.Text, len(candidates))
	for i := range candidates {
		c := &candidates[i]
		texts[i] = overlap.Prepare(c.Text)
		for j := 0; j < i && c.Decision != Ignore; j++ {
			better := &candidates[j]
			if better.Decision == Ignore || c.Key != "" && better.Key != "" && c.Key != better.Key {
				continue
			}
			if relation, _ := overlap.Compare(texts[j], texts[i]); relation >= overlap.Restates && (c.book != better.book || !c.book.AreApart(c.entry, better.entry)) {
				c.Decision, c.Reason = Ignore, "it repeats "+better.ID
			}
		}
	}
}

// spend gives the budget to what can be used first, then to what needs a check.
func spend(candidates []candidate, left Budget) {
	order := []string{Use, Verify, Ignore}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return slices.Index(order, a.Decision) - slices.Index(order, b.Decision) })
	for i := range candidates {
		c := &candidates[i]
		if c.Decision == Ignore {
			return
		}
		if i == 0 && utf8.RuneCountInString(c.Text) > left.Chars {
			c.Text = string([]rune(c.Text)[:left.Chars-1]) + "…"
			c.Decision, c.Reason = Verify, "it is cut to fit the budget; read the rest first"
		}
		if chars := utf8.RuneCountInString(c.Text); left.Claims > 0 && chars <= left.Chars {
			left = Budget{left.Claims - 1, left.Chars - chars}
		} else {
			c.Decision, c.Reason = Ignore, "better claims used up the budget"
		}
	}
}
