// Package recall is the gate between what search finds and what an agent is
// told: each candidate is used, verified first or ignored, for a stated reason.
package recall

import (
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/guard/injection"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/provenance"
)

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
	// OutdatedBy is the id of an entry that may outdate this one.
	OutdatedBy string `json:"outdated_by,omitempty"`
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
	redacted := shelf[0].Redact(query)
	var candidates []candidate
	for _, r := range results {
		if e, found := r.Book.EntryOf(r.Result); found {
			passage := Claim{Key: r.Key, Text: r.Text, Line: r.Line, Folder: r.Folder}
			candidates = append(candidates, judge(r.Book, e, passage, round(r.Relevance), printable(r.Lacks, redacted)))
		}
	}
	dropRepeats(candidates)
	if candidates, err = offer(candidates, budget); err != nil {
		return nil, err
	}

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

// judge completes the claim for a passage of e.
func judge(book *notebook.Book, e notes.Entry, passage Claim, relevance float64, lacks string) candidate {
	f := weigh(e, feedback.On(book.Memory, e), time.Now())
	f.Relevance, f.Lacks, f.Source = relevance, lacks, sourceTrouble(book.Sources.Check(e.Meta))
	// The whole entry counts, not only the passage that matched.
	if hits := injection.FindWithQuoted(e.Key + "\n\n" + e.Text + "\n\n" + e.Source); len(hits) > 0 {
		f.Injection = hits[0].Reason
	}
	passage.ID, passage.Path, passage.Source = e.ID, e.Path, book.Redact(e.Source)
	passage.Decision, passage.Reason = f.decide()
	return candidate{passage, f, e, book}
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
