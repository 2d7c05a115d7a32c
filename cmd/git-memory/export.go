package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "commit this folder, and write the whole history to one verified file",
		ArgsUsage: "FILE",
		Flags:     []cli.Flag{toggle("yes", "the owner agrees to deleting more than half of the notes")},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			if file := c.Args().First(); file == "" || file == "-" {
				return nil, badUsage(c, "name a file: an export is verified on disk, so it cannot go to stdout")
			}
			done, err := setup.Export(m, c.Args().First(), c.Bool("yes"))
			if err != nil {
				return nil, err
			}
			outputOf(c).hint("git memory join FILE  # on the other device; the file is not encrypted")
			return exportResult{done}, nil
		}),
	}
}

type exportResult struct{ *setup.ExportResult }

func (r exportResult) print(w io.Writer) {
	if counts := r.Committed.String(); counts != "" {
		fmt.Fprintln(w, "committed:", counts)
	}
	fmt.Fprintf(w, "exported and verified: %s (branch %s, %s, %d bytes)\n", term.InertLine(r.File), r.Branch, term.Count(r.Commits, "commit"), r.Bytes)
	printHeldBack(w, r.HeldBack)
	term.Warn(w, r.Warnings)
	printBackupRef(w, r.Backup)
}
