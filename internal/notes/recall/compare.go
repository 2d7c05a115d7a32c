package recall

import (
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/overlap"
)

// compare drops a candidate that a better one repeats. If two disagree on a
// value, as entries from two devices can, it marks the older for a check.
func compare(candidates []candidate) {
	texts := make([]overlap.Text, len(candidates))
	for i := range candidates {
		c := &candidates[i]
		texts[i] = overlap.Prepare(c.Text)
		for j := 0; j < i && c.Decision != Ignore; j++ {
			better := &candidates[j]
			if better.Decision == Ignore || c.Key != "" && better.Key != "" && c.Key != better.Key {
				continue
			}
			switch relation, _ := overlap.Compare(texts[j], texts[i]); {
			case relation >= overlap.Restates:
				c.Decision, c.Reason = Ignore, "it repeats "+better.ID
			case relation == overlap.Revalues && c.book == better.book && c.book.SameSubject(c.entry, better.entry):
				doubtOlder(c, better)
			}
		}
	}
}

func doubtOlder(a, b *candidate) {
	if a.entry.Time.After(b.entry.Time) {
		a, b = b, a
	}
	meant := func(e notes.Entry) bool { return e.Distinct || e.Kind == notes.Event || e.Key != "" }
	if a.Decision == Use && b.entry.Time.After(a.entry.Time) && !meant(a.entry) && !meant(b.entry) {
		a.Decision, a.Reason = Verify, "the later entry "+b.ID+" gives another value"
	}
}
