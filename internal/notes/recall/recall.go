// Package recall is the gate between what search finds and what an agent is
// told: each candidate is used, verified first or ignored, for a stated reason.
package recall

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/guard/injection"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/provenance"
)

// A Budget bounds what one recall puts in a prompt.
type Budget struct{ Claims, Chars int }

// A Claim is a candidate and the decision on it. An ignored one has no text.
type Claim struct {
	ID       string `json:"id"`
	Key      string `json:"key,omitempty"`
	Text     string `json:"text,omitempty"`
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Source   string `json:"source,omitempty"`
	// Folder is where Path starts, if that is not in the nearest memory.
	Folder string `json:"folder,omitempty"`
}

// An Answer is the outcome of one recall.
type Answer struct {
	ID      string  `json:"id"` // for explain
	Claims  []Claim `json:"claims"`
	Ignored []Claim `json:"ignored"`
	Warning string  `json:"warning,omitempty"`
}

type candidate struct {
	Claim
	Factors Factors `json:"factors"`

	entry notes.Entry
	book  *notebook.Book
}

// Recall judges the best matches for a query, and logs its decisions.
func Recall(shelf notebook.Shelf, query string, budget Budget) (*Answer, error) {
	const spare, most = 9, 1000 // candidates beyond the budget, since some will be ignored
	results, err := shelf.Search(query, min(budget.Claims, most)+spare)
	if err != nil {
		return nil, err
	}
	now, redacted := time.Now(), shelf[0].Redact(query)
	var candidates []candidate
	for _, r := range results {
		book := r.Book
		e, found := book.EntryOf(r.Result)
		if !found {
			continue
		}
		f := weigh(e, votesOn(book.Memory, e), now)
		f.Relevance, f.Source = round(r.Relevance), sourceTrouble(book.Sources.Check(e.Meta))
		f.Lacks = printable(r.Lacks, redacted)
		// The whole entry counts, not only the passage that matched.
		if hits := injection.FindWithQuoted(e.Key + "\n\n" + e.Text + "\n\n" + e.Source); len(hits) > 0 {
			f.Injection = hits[0].Reason
		}
		c := candidate{Claim{ID: e.ID, Key: r.Key, Text: r.Text, Path: r.Path, Line: r.Line, Source: book.Redact(e.Source), Folder: r.Folder}, f, e, book}
		c.Decision, c.Reason = f.decide()
		candidates = append(candidates, c)
	}
	compare(candidates)
	spend(candidates, budget)

	answer := &Answer{ID: notes.NewID(), Claims: []Claim{}, Ignored: []Claim{}}
	for _, c := range candidates {
		if c.Decision == Ignore {
			c.Key, c.Text, c.Source = "", "", ""
			answer.Ignored = append(answer.Ignored, c.Claim)
		} else {
			answer.Claims = append(answer.Claims, c.Claim)
		}
	}
	if err := log(shelf[0].Memory, answer.ID, redacted, candidates); err != nil {
		answer.Warning = "this recall is not in the audit log: " + err.Error()
	}
	return answer, nil
}

// printable returns a word of the query as it may be printed and logged. Alone,
// a secret or a piece of one may not be known for what it is.
func printable(word, redactedQuery string) string {
	const longest = 60
	if !strings.Contains(redactedQuery, word) {
		return secrets.Marker
	}
	return shorten(word, longest)
}

func shorten(text string, longest int) string {
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

func sourceTrouble(state provenance.State) string {
	return map[provenance.State]string{provenance.Changed: "has changed", provenance.Missing: "is gone, or is not on this device"}[state]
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
