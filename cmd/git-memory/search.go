package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/search"
)

func searchCommand() *cli.Command {
	return &cli.Command{
		Name:      "search",
		Usage:     "rank the passages of all notes against any text",
		ArgsUsage: "QUERY|-",
		Flags:     []cli.Flag{countFlag("limit", 10, "show at most `N` passages")},
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			query, err := textArgument(c, book.Memory)
			if err != nil {
				return nil, err
			}
			results, err := book.Search(query, c.Int("limit"))
			if err != nil {
				return nil, err
			}
			return passageList{results}, nil
		}),
	}
}

type passageList struct {
	Results []search.Result `json:"results"`
}

func (l passageList) print(w io.Writer) {
	for _, r := range l.Results {
		fmt.Fprintf(w, "%s\n%s\n", heading(notebook.Ref{ID: r.ID, Path: r.Path, Line: r.Line}), indented(keyed(r.Key, r.Text)))
	}
	if len(l.Results) == 0 {
		fmt.Fprintln(w, "nothing found")
	}
}
