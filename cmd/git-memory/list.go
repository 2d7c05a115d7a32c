package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:      "list",
		Usage:     "list the entries, of all notes or of one file or folder",
		ArgsUsage: "[PATH]",
		Flags:     []cli.Flag{scopeFlag(), &cli.StringFlag{Name: "kind", Usage: "list only entries of this `KIND`"}},
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			if err := needArgs(c, 0, 1); err != nil {
				return nil, err
			}
			entries, err := book.ListUnder(c.Args().First())
			if err != nil {
				return nil, err
			}
			list := entryList{Entries: []notes.Entry{}}
			for _, e := range entries {
				if e.Scope == cmp.Or(c.String("scope"), e.Scope) && e.Kind == cmp.Or(c.String("kind"), e.Kind) {
					e.Text, e.Source = book.Redact(e.Text), book.Redact(e.Source)
					list.Entries = append(list.Entries, e)
				}
			}
			return list, nil
		}),
	}
}

type entryList struct {
	Entries []notes.Entry `json:"entries"`
}

func (l entryList) print(w io.Writer) {
	const widest = 100
	path := ""
	for _, e := range l.Entries {
		if e.Path != path {
			path = e.Path
			fmt.Fprintln(w, term.InertLine(path))
		}
		text := keyed(e.Key, strings.Join(strings.Fields(e.Text), " "))
		if runes := []rune(text); len(runes) > widest {
			text = string(runes[:widest]) + "…"
		}
		fmt.Fprintf(w, "  %s\n", term.InertLine(e.ID+"  "+text))
	}
	if len(l.Entries) == 0 {
		fmt.Fprintln(w, "no entries")
	}
}
