package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/notes/news"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

func historyCommands() []*cli.Command {
	return []*cli.Command{
		command("log [PATH]", orAll(inMemory(inBook(runLog)), runLogAll),
			"show what was added, changed and removed, by day and device",
			textFlag("since", "start at `WHEN`, such as monday, 2026-12-24 or \"7 days ago\""),
			textFlag("until", "end with the day or at the time `WHEN`"),
			textFlag("html", "write it to `FILE`, as one page for a browser"),
			allFlag(), harnessFlag()),
		command("history ID|KEY|PATH", byName(inBook(runHistory)),
			"show each version of an entry or a file, and what it changed"),
	}
}

func runHistory(c call, book *notebook.Book) (result, error) {
	past, err := book.History(c.Args().First())
	if err == nil {
		err = book.Describe(past)
	}
	if err != nil {
		return nil, err
	}
	for _, v := range past.Versions {
		c.line("%.10s  %s  %s  %s", v.Rev, v.Time.Local().Format(toTheMinute), history.Who(v.Author, v.Device), v.Subject)
		printVersion(c, v)
	}
	if len(past.Versions) == 0 {
		c.line("no version of it has been committed")
	}
	return past, nil
}

func printVersion(c call, v history.Version) {
	if v.Source != "" {
		c.quote(strings.TrimSpace("source: " + v.Source + " " + v.Detail))
	}
	c.lineIf("    (renamed from %s)", v.RenamedFrom)
	c.lineIf("    (renamed to %s)", v.RenamedTo)
	if v.Deleted && v.RenamedTo == "" {
		c.quote("(deleted)")
		return
	}
	if v.Text != "" {
		c.quote(v.Text)
		if v.Old != "" && v.Old != v.Text {
			printLabelled(c, history.Changed, news.Marked(news.Words(v.Old, v.Text)))
		}
	}
	const mostEdits = 20
	for _, edit := range v.Changes[:min(len(v.Changes), mostEdits)] {
		printEdit(c, edit)
	}
	if more := len(v.Changes) - mostEdits; more > 0 {
		c.line("    (%s, which --json lists)", term.Count(more, "more change"))
	}
}
