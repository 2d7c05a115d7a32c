package main

import (
	"path"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/recall"
)

func runRecall(c call, shelf notebook.Shelf) (result, error) {
	query, err := textArgument(c, shelf[0].Memory)
	if err != nil {
		return nil, err
	}
	answer, err := recall.Recall(shelf, query, recall.Budget{Claims: c.Int("limit"), Chars: c.Int("chars")})
	if err != nil {
		return nil, err
	}
	for _, claim := range answer.Claims {
		c.lines("%s  %s  (%s)", claim.Decision, heading(claim.ID, path.Join(claim.Folder, claim.Path), claim.Line), claim.Reason)
		c.quote(keyed(claim.Key, claim.Text))
		c.lineIf("  source: %s", claim.Source)
	}
	if len(answer.Claims) == 0 {
		c.line("nothing to recall")
	}
	if answer.Warning != "" {
		c.lines("warning: %s", answer.Warning)
	} else if len(answer.Ignored) > 0 {
		c.line("%d ignored: git memory explain %s", len(answer.Ignored), answer.ID)
	}
	unread, err := reportUnread(c, shelf)
	return struct {
		*recall.Answer
		unreadNotes
	}{answer, unread}, err
}

func runFeedback(c call, m *memory.Memory) (result, error) {
	given, err := recall.Record(m, c.Args().Get(0), c.Args().Get(1))
	if err != nil {
		return nil, err
	}
	c.line("marked %s as %s; belief in it is now %.2f", given.ID, given.Verdict, given.Belief)
	return given, nil
}

func runExplain(c call, book *notebook.Book) (result, error) {
	explanation, err := recall.Explain(book, c.Args().First())
	if err != nil {
		return nil, err
	}
	last := ""
	for _, d := range explanation.Decisions {
		if d.Recall != last {
			last = d.Recall
			c.line("%s  recall %q", d.Time.Local().Format(toTheMinute), d.Query)
		}
		f := d.Factors
		c.lines("  %s  %s  (%s)", d.Decision, heading(d.ID, d.Path, d.Line), d.Reason)
		c.line("    relevance %.2f, belief %.2f, freshness %.2f, risk %.2f", f.Relevance, f.Belief, f.Freshness, f.Risk)
	}
	if len(explanation.Decisions) == 0 {
		c.line("this device's audit log has no decision on it")
	}
	return explanation, nil
}
