package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func ignoreCommand() *cli.Command {
	return &cli.Command{
		Name:      "ignore",
		Usage:     "stop syncing files or folders; each device keeps its own copy",
		ArgsUsage: "PATH...",
		Flags:     []cli.Flag{toggle("undo", "let this device's copies sync again")},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 1, c.NArg()); err != nil {
				return nil, err
			}
			done, err := syncer.Ignore(m, pathsInMemory(m, c.Args().Slice()), c.Bool("undo"))
			if err != nil {
				return nil, err
			}
			outputOf(c).hint("git memory sync")
			return ignoreResult{done}, nil
		}),
	}
}

type ignoreResult struct{ *syncer.IgnoreResult }

func (r ignoreResult) print(w io.Writer) {
	if r.Undo {
		term.List(w, "no longer ignored:", r.Paths)
	} else {
		term.List(w, "stays on this device:", r.Paths)
	}
	term.Warn(w, r.Warnings)
	printBackupRef(w, r.Backup)
}
