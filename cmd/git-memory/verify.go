package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/recall"
	"github.com/git-memory/git-memory/internal/term"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:  "verify",
		Usage: "list entries whose source changed or vanished, that expired, or whose links are dead",
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			problems, err := recall.Problems(book)
			if err != nil {
				return nil, err
			}
			return problemList{problems}, nil
		}),
	}
}

type problemList struct {
	Problems []recall.Problem `json:"problems"`
}

func (l problemList) print(w io.Writer) {
	for _, p := range l.Problems {
		fmt.Fprintf(w, "%s  %s\n%s\n", heading(p.Ref), term.InertLine(p.Detail), indented(p.Text))
	}
	if len(l.Problems) == 0 {
		fmt.Fprintln(w, "no entry needs a check")
	}
}
