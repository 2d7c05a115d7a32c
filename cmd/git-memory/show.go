package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "print one entry; --json adds where it came from",
		ArgsUsage: "ID|KEY",
		Flags:     []cli.Flag{scopeFlag()},
		Action: inBook(func(c *cli.Context, book *notebook.Book) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			e, err := book.Find(c.Args().First(), c.String("scope"))
			if err != nil {
				return nil, err
			}
			e.Text, e.Source = book.Redact(book.Whole(e)), book.Redact(e.Source)
			return shownEntry{e}, nil
		}),
	}
}

type shownEntry struct{ notes.Entry }

// print gives the text alone, so that a script can read a key's value.
func (e shownEntry) print(w io.Writer) { fmt.Fprintln(w, e.Text) }
