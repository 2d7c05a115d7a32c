package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func acceptCommand() *cli.Command {
	return &cli.Command{
		Name:      "accept",
		Usage:     "record that the owner agrees to the changes that review shows",
		ArgsUsage: "[PATH...]",
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			var paths []string
			for _, arg := range c.Args().Slice() {
				paths = append(paths, pathInMemory(m, arg))
			}
			done, err := syncer.Accept(m, paths)
			if err != nil {
				return nil, err
			}
			if len(done.Released) > 0 {
				outputOf(c).hint("git memory sync")
			}
			return acceptResult{done}, nil
		}),
	}
}

type acceptResult struct{ *syncer.AcceptResult }

func (r acceptResult) print(w io.Writer) {
	for _, path := range r.Accepted {
		fmt.Fprintln(w, "accepted:", term.InertLine(path))
	}
	for _, path := range r.Released {
		fmt.Fprintln(w, "accepted, and arrives with the next pull:", term.InertLine(path))
	}
	if len(r.Accepted)+len(r.Released) == 0 {
		fmt.Fprintln(w, "nothing awaits acceptance")
	}
}
