package recall

import (
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// offer spends the budget, and checks whether each claim that fits has been outdated. A claim
// that drops to "verify" can make room for another, so it repeats until all have been checked.
func offer(candidates []candidate, budget Budget) ([]candidate, error) {
	checked := map[string]bool{}
	for {
		offered := slices.Clone(candidates)
		spend(offered, budget)
		known := len(checked)
		for _, c := range offered {
			if name := c.Folder + c.entry.Place(); c.Decision != Ignore && !checked[name] {
				later, err := c.book.Outdating(c.entry)
				if err != nil {
					return nil, err
				}
				candidates, checked[name] = withNewer(candidates, c, later), true
			}
		}
		if len(checked) == known {
			return offered, nil
		}
	}
}

// withNewer marks older for a check, and puts before it the first of later that is not to be ignored.
func withNewer(candidates []candidate, older candidate, later []notes.Entry) []candidate {
	for _, e := range later {
		book := older.book
		passage := Claim{Key: book.Redact(e.Key), Text: book.RedactIn(e.Path, e.Text), Line: e.Line, Folder: older.Folder}
		newer := judge(book, e, passage, older.Factors.Relevance, older.Factors.Lacks)
		switch {
		case newer.Decision == Ignore:
			continue
		case newer.Decision == Use && notebook.Updates(e, older.entry): // "moved to Oslo" says where someone lives
			newer.Reason = "it is the latest word on what " + older.ID + " says"
		default: // unless it matches the query by itself
			newer.Decision, newer.Reason = Verify, "it may outdate "+older.ID
		}
		for i := range candidates {
			if c := &candidates[i]; c.isOf(older) && c.Decision != Ignore {
				if c.OutdatedBy = e.ID; c.Decision == Use {
					c.Decision, c.Reason = Verify, "the entry "+e.ID+" may outdate it"
				} else {
					c.Reason += ", and the entry " + e.ID + " may outdate it"
				}
			}
		}
		at := slices.IndexFunc(candidates, older.isOf)
		if found := slices.IndexFunc(candidates, newer.isOf); found >= 0 {
			if own := candidates[found]; own.Decision == Use || own.OutdatedBy != "" {
				newer = own
			}
			candidates, at = slices.Delete(candidates, found, found+1), min(at, found)
		}
		return slices.Insert(candidates, at, newer)
	}
	return candidates
}

// isOf reports whether two candidates are passages of one entry.
func (c candidate) isOf(other candidate) bool {
	return c.book == other.book && c.entry.Place() == other.entry.Place()
}
