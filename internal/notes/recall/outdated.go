package recall

import (
	"slices"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// offer spends the budget, and looks for a later word on each claim that gets a share.
// That can make room for another claim, so it goes on until all have been looked at.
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
				candidates, checked[name] = withNewer(candidates, c, unsettled(c.book, c.entry, later)), true
			}
		}
		if len(checked) == known {
			return offered, nil
		}
	}
}

// withNewer marks older for a check, and puts before it the first of later that may be told at all.
func withNewer(candidates []candidate, older candidate, later []notes.Entry) []candidate {
	for _, e := range later {
		// It answers the query as well as the entry that it follows: "moved to Oslo" says where someone lives.
		book := older.book
		passage := Claim{Key: book.Redact(e.Key), Text: book.Redact(e.Text), Line: e.Line, Folder: older.Folder}
		newer := judge(book, e, passage, older.Factors.Relevance, older.Factors.Lacks)
		if newer.Decision == Ignore {
			continue
		} else if newer.Decision == Use {
			newer.Reason = "it is the latest word on what " + older.ID + " says"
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

// unsettled returns those of later that still cast doubt on e. That ends once e has helped since.
func unsettled(book *notebook.Book, e notes.Entry, later []notes.Entry) []notes.Entry {
	if len(later) == 0 {
		return nil
	}
	votes := votesOn(book.Memory, e)
	return slices.DeleteFunc(later, func(newer notes.Entry) bool {
		return slices.ContainsFunc(votes, func(v vote) bool { return v.Verdict == Helped && !v.Time.Before(newer.Time) })
	})
}
