package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/recall"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show why recall decided as it did, for an entry or for one recall",
		ArgsUsage: "ID|KEY",
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			explanation, err := recall.Explain(book, c.Args().First())
			if err != nil {
				return nil, err
			}
			return explained{explanation}, nil
		}),
	}
}

type explained struct{ *recall.Explanation }

func (e explained) print(w io.Writer) {
	last := ""
	for _, d := range e.Decisions {
		if d.Recall != last {
			last = d.Recall
			fmt.Fprintf(w, "%s  recall %q\n", d.Time.Local().Format("2006-01-02 15:04"), d.Query)
		}
		f := d.Factors
		fmt.Fprintf(w, "  %s  %s  (%s)\n", d.Decision, heading(notebook.Ref{ID: d.ID, Path: d.Path, Line: d.Line}), d.Reason)
		fmt.Fprintf(w, "    relevance %.2f, belief %.2f, freshness %.2f, risk %.2f\n", f.Relevance, f.Belief, f.Freshness, f.Risk)
	}
	if len(e.Decisions) == 0 {
		fmt.Fprintln(w, "this device's audit log has no decision on it")
	}
}
