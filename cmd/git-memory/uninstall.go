package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:  "uninstall",
		Usage: "take the guards out of this repo; notes and history stay",
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			done, err := setup.Uninstall(m)
			if err != nil {
				return nil, err
			}
			return uninstallResult{done}, nil
		}),
	}
}

type uninstallResult struct{ *setup.UninstallResult }

func (r uninstallResult) print(w io.Writer) {
	fmt.Fprintln(w, "the guards are out: this is a plain git repo, and nothing keeps private files out of its commits")
	if r.Backups > 0 {
		fmt.Fprintf(w, "kept under refs/memory/backup: %s, which git push --mirror would send\n", term.Count(r.Backups, "backup"))
	}
}
