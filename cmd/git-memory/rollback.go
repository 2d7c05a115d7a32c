package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

func rollbackCommand() *cli.Command {
	return &cli.Command{
		Name:      "rollback",
		Usage:     "restore an earlier version of an entry or a file, by a new commit",
		ArgsUsage: "ID|KEY|PATH --to REV",
		Flags:     []cli.Flag{&cli.StringFlag{Name: "to", Usage: "the `REV` that history shows for the version"}},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			if c.String("to") == "" {
				return nil, badUsage(c, "name the version with --to REV")
			}
			report, err := notebook.Rollback(m, c.Args().First(), c.String("to"))
			if err != nil {
				return nil, err
			}
			return rolledBack{report}, nil
		}),
	}
}

type rolledBack struct{ *notebook.Restored }

func (r rolledBack) print(w io.Writer) {
	what := term.InertLine(strings.TrimPrefix(r.ID+" in "+r.Path, " in "))
	if r.Action == notebook.Noop {
		fmt.Fprintf(w, "no change: %s is already as in %.10s\n", what, r.Rev)
		return
	}
	fmt.Fprintf(w, "restored %s from %.10s\n", what, r.Rev)
	if r.Text != "" {
		fmt.Fprintln(w, indented(r.Text))
	}
	printBackup(w, r.Backup)
}
