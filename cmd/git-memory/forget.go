package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func forgetCommand() *cli.Command {
	return &cli.Command{
		Name:      "forget",
		Usage:     "remove an entry; history still holds its text",
		ArgsUsage: "ID|KEY",
		Flags:     []cli.Flag{scopeFlag()},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			report, err := notebook.Forget(m, c.Args().First(), c.String("scope"))
			if err != nil {
				return nil, err
			}
			return forgotten{report}, nil
		}),
	}
}

type forgotten struct{ *notebook.Forgotten }

func (f forgotten) print(w io.Writer) {
	fmt.Fprintf(w, "forgot %s\n%s\n", heading(f.Ref), indented(f.Text))
	if f.InHistory && f.Backup == "" {
		fmt.Fprintf(w, "history still holds the text: git memory history %s\n", f.ID)
	}
	printBackup(w, f.Backup)
}
