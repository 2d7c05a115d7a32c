package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/git-memory/git-memory/internal/importer/worklog"
	"github.com/git-memory/git-memory/internal/term"
)

// printWorklog writes Markdown, which an agent can hand on as it is.
func printWorklog(c call, r *worklog.Report) {
	section := func(title string, items ...string) {
		c.lines("\n## %s", title)
		if len(items) == 0 {
			items = []string{"None"}
		}
		c.each("- %s", items)
	}
	c.line("# Worklog Sync Report - %s", r.Date)
	if r.DryRun {
		c.lines("\nDry run: nothing was changed. This is what a sync would do.")
	}
	config := r.Configuration
	section("Configuration", "Mode: "+config.Mode, "Database: "+config.Database+" ("+config.Backend+")",
		"KNOWLEDGE_BASE: "+config.KnowledgeBase, "DOCS_ROOT: "+cmp.Or(config.DocsRoot, "not set"),
		"System: "+config.System, "Since: "+config.Since.Format(time.DateTime)+" UTC")
	section("Reviewed", fmt.Sprint("Knowledge entries: ", r.Reviewed.Knowledge),
		fmt.Sprint("Work entries: ", r.Reviewed.Entries), fmt.Sprint("Memories: ", r.Reviewed.Memories))
	section("Promoted", worklogPromotions(r)...)
	section("Promoted by Kind", "insights.md: "+term.Count(r.Added.Insights, "new insight"), "decisions/: "+term.Count(r.Added.Decisions, "new decision"),
		"guides/: "+term.Count(r.Added.Guides, "new guide"), "references/: "+term.Count(r.Added.References, "new reference"))
	section("Validation", append([]string{
		fmt.Sprint("Frontmatter checked in ", term.Count(r.Validation.Files, "file")), "DOCS_VALIDATOR: " + r.Validation.Validator,
	}, r.Validation.Problems...)...)
	section("Status Updates", fmt.Sprintf("Rows tagged synced:%s: %d", config.System, r.StatusUpdates.Tagged),
		fmt.Sprint("Memories promoted: ", r.StatusUpdates.Promoted), fmt.Sprint("Memories archived: ", r.StatusUpdates.Archived))
	section("Cleanup", worklogCleanup(r)...)
	var unread, foreign, pending []string
	for _, flaw := range r.Unread {
		unread = append(unread, flaw.Warning())
	}
	if len(unread) > 0 {
		section("Not Checked for Duplicates", term.Abridge(unread, 40)...)
	}
	for _, row := range r.OtherSystems {
		foreign = append(foreign, fmt.Sprintf("%s: %s on %s", worklogRow(row), cmp.Or(row.Agent, "an agent"), row.System))
	}
	section("Other Systems", term.Abridge(foreign, 40)...)
	for _, row := range r.PendingReview {
		pending = append(pending, fmt.Sprintf("%s: %s [ID %s]", worklogRow(row.Row), row.Reason, row.Handle))
	}
	section("Pending Review", pending...)
	if len(pending) > 0 {
		c.lines("\nSettle a row with --promote ID=insight, decision, guide, reference or skip.")
	}
}

func worklogPromotions(r *worklog.Report) []string {
	var items []string
	for _, p := range r.Promoted {
		path := p.Path
		if inside, err := filepath.Rel(r.Configuration.KnowledgeBase, path); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
		items = append(items, fmt.Sprintf("%s: %s (%s)", worklogRow(p.Row), path, p.Action))
	}
	if r.Commit != "" {
		items = append(items, fmt.Sprintf("Committed as %.8s", r.Commit))
	}
	return items
}

func worklogCleanup(r *worklog.Report) []string {
	if !r.Cleanup.Requested {
		return []string{"Not asked for (--cleanup)"}
	}
	verb := "Would delete "
	if r.Cleanup.Deleted {
		verb = "Deleted "
	}
	var items []string
	for _, row := range r.Cleanup.Rows {
		items = append(items, verb+worklogRow(row))
	}
	if r.Cleanup.Deleted {
		items = append(items, "Saved to "+r.Cleanup.Backup)
	}
	return items
}

func worklogRow(row worklog.Row) string { return fmt.Sprintf("%s %q", row.Source, row.Title) }
