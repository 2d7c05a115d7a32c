package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func historyCommand() *cli.Command {
	return &cli.Command{
		Name:      "history",
		Usage:     "list the versions of an entry or a file, newest first",
		ArgsUsage: "ID|KEY|PATH",
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			past, err := book.History(c.Args().First())
			if err != nil {
				return nil, err
			}
			return versionList{past}, nil
		}),
	}
}

type versionList struct{ *notebook.Past }

func (l versionList) print(w io.Writer) {
	for _, v := range l.Versions {
		who := v.Author
		if v.Device != "" {
			who += " on " + v.Device
		}
		fmt.Fprintf(w, "%.10s  %s  %s  %s\n", v.Rev, v.Time.Local().Format("2006-01-02 15:04"), who, v.Subject)
		if v.Source != "" {
			fmt.Fprintln(w, indented(strings.TrimSpace("source: "+v.Source+" "+v.Detail)))
		}
		if v.Deleted {
			fmt.Fprintln(w, indented("(deleted)"))
		} else if v.Text != "" {
			fmt.Fprintln(w, indented(v.Text))
		}
	}
	if len(l.Versions) == 0 {
		fmt.Fprintln(w, "no version of it has been committed")
	}
}
