package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/notes/recall"
	"github.com/git-memory/git-memory/internal/term"
)

func recallCommand() *cli.Command {
	return &cli.Command{
		Name:      "recall",
		Usage:     "give the few claims that bear on a query, each to use or to verify",
		ArgsUsage: "QUERY|-",
		Flags: []cli.Flag{
			countFlag("limit", 3, "give at most `N` claims"),
			countFlag("chars", 1200, "give at most `N` characters of text"),
		},
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			query, err := textArgument(c, book.Memory)
			if err != nil {
				return nil, err
			}
			answer, err := recall.Recall(book, query, recall.Budget{Claims: c.Int("limit"), Chars: c.Int("chars")})
			if err != nil {
				return nil, err
			}
			return recalled{answer}, nil
		}),
	}
}

type recalled struct{ *recall.Answer }

func (r recalled) print(w io.Writer) {
	for _, claim := range r.Claims {
		where := heading(notebook.Ref{ID: claim.ID, Path: claim.Path, Line: claim.Line})
		fmt.Fprintf(w, "%s  %s  (%s)\n%s\n", claim.Decision, where, claim.Reason, indented(keyed(claim.Key, claim.Text)))
		if claim.Source != "" {
			fmt.Fprintf(w, "  source: %s\n", term.InertLine(claim.Source))
		}
	}
	if len(r.Claims) == 0 {
		fmt.Fprintln(w, "nothing to recall")
	}
	if r.Warning != "" {
		fmt.Fprintln(w, "warning: "+r.Warning)
	} else if len(r.Ignored) > 0 {
		fmt.Fprintf(w, "%d ignored: git memory explain %s\n", len(r.Ignored), r.ID)
	}
}
