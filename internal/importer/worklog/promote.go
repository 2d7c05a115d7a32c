package worklog

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/git-memory/git-memory/internal/guard/injection"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
	"github.com/git-memory/git-memory/internal/memory"
)

// promote files a row's note, or leaves the row pending where that is unsafe.
func (r *run) promote(row database.Row, note knowledge.Note, kind knowledge.Kind) (filed bool, err error) {
	if kind == skip {
		r.tag(row)
		return false, nil
	}
	if _, byOwner := r.Verdicts[note.Source]; note.Date.IsZero() && byOwner {
		note.Date = r.Now
	}
	note.Synced = r.Now
	obstacle, err := r.obstacle(note, kind)
	if err != nil || obstacle != "" {
		r.leavePending(row, obstacle)
		return false, err
	}
	outcome := r.base.File(note, kind)
	if outcome.Action == knowledge.Added {
		r.report.Added.count(kind)
	}
	isRepeat := outcome.Action == knowledge.Unchanged || outcome.Action == knowledge.Duplicate
	if r.tag(row) || !isRepeat {
		r.report.Promoted = append(r.report.Promoted, Promotion{r.describe(row), kind, outcome.Action, outcome.Path})
	}
	return true, nil
}

// obstacle says why a note cannot be filed, or "".
func (r *run) obstacle(note knowledge.Note, kind knowledge.Kind) (string, error) {
	if note.Date.IsZero() {
		return "its date cannot be read", nil
	}
	// Rendering can hide a secret from the scan, or put it beside a word that gives it away.
	asStored := strings.Join([]string{note.Title, note.Agent, note.Category, note.URL, note.Text}, "\n\n")
	for _, text := range []string{asStored, note.Render(kind)} {
		for _, finding := range r.scanner.Scan("note.md", []byte(text)).Findings {
			if allowed, err := r.isAllowed(finding); err != nil || !allowed {
				return fmt.Sprintf("held back: it holds a secret (%s, fingerprint %s)", finding.Rule, finding.Fingerprint), err
			}
		}
	}
	if _, byOwner := r.Verdicts[note.Source]; !byOwner {
		if !utf8.ValidString(asStored) {
			return "its text is not UTF-8, so some of it would be lost", nil
		}
		// A quoted order counts too, as it does for remember.
		if hits := injection.FindWithQuoted(note.Render(kind)); len(hits) > 0 {
			return "it reads like a prompt injection: " + hits[0].Reason, nil
		}
	}
	return "", nil
}

func (r *run) isAllowed(finding secrets.Finding) (bool, error) {
	if r.Memory == nil {
		return false, nil
	}
	return r.Memory.IsAllowed(finding.Fingerprint)
}

func (r *run) tag(row database.Row) (isNew bool) {
	if isNew = !row.Tags.Has(r.updates.Tag); isNew {
		r.updates.Tagged = append(r.updates.Tagged, row)
	}
	return isNew
}

func (r *run) leavePending(row database.Row, reason string) {
	r.report.PendingReview = append(r.report.PendingReview, Pending{r.describe(row), handle(sourceOf(row)), reason})
}

func (r *run) noteSystem(row database.Row) {
	if isForeign(row, r.System) {
		r.report.OtherSystems = append(r.report.OtherSystems, r.describe(row))
	}
}

func (r *run) describe(row database.Row) Row {
	line := func(text string) string { return memory.OneLine(r.printable(text)) }
	return Row{Source: sourceOf(row), Title: line(row.Title), Agent: line(row.Agent), System: line(row.System)}
}

// printable cuts the secrets out of text.
func (r *run) printable(text string) string {
	if redacted, ok := r.scanner.Redact("", []byte(text), nil); ok {
		return string(redacted)
	}
	return secrets.Marker
}
