package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func historyCommands() []*cli.Command {
	return []*cli.Command{
		command("history ID|KEY|PATH", byName(inBook(runHistory)),
			"list the versions of an entry or a file, newest first"),
	}
}

func runHistory(c call, book *notebook.Book) (result, error) {
	past, err := book.History(c.Args().First())
	if err != nil {
		return nil, err
	}
	for _, v := range past.Versions {
		who := v.Author
		if v.Device != "" {
			who += " on " + v.Device
		}
		c.lines("%.10s  %s  %s  %s", v.Rev, v.Time.Local().Format(toTheMinute), who, v.Subject)
		if v.Source != "" {
			c.quote(strings.TrimSpace("source: " + v.Source + " " + v.Detail))
		}
		if v.Deleted {
			c.quote("(deleted)")
		} else if v.Text != "" {
			c.quote(v.Text)
		}
	}
	if len(past.Versions) == 0 {
		c.line("no version of it has been committed")
	}
	return past, nil
}
