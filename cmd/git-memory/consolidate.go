package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func consolidateCommand() *cli.Command {
	return &cli.Command{
		Name:  "consolidate",
		Usage: "merge duplicates, and bring the index back under its ceiling",
		Flags: []cli.Flag{&cli.BoolFlag{Name: "dry-run", DisableDefaultText: true, Usage: "only show what would change"}},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			report, err := notebook.Consolidate(m, c.Bool("dry-run"))
			if err != nil {
				return nil, err
			}
			return consolidated{report}, nil
		}),
	}
}

type consolidated struct{ *notebook.Consolidation }

func (c consolidated) print(w io.Writer) {
	for _, merge := range c.Merged {
		reason := merge.Reason
		if merge.Into != "" {
			reason += "; " + merge.Into + " stays"
		}
		fmt.Fprintf(w, "%s  (%s)\n%s\n", heading(merge.Ref), reason, indented(merge.Text))
	}
	switch {
	case len(c.Merged)+c.Moved == 0:
		fmt.Fprintln(w, "nothing to consolidate")
	case c.DryRun:
		fmt.Fprintf(w, "would merge %d and move %d out of the index; nothing was changed\n", len(c.Merged), c.Moved)
	default:
		fmt.Fprintf(w, "merged %d and moved %d out of the index\n", len(c.Merged), c.Moved)
	}
	printBackup(w, c.Backup)
	if c.Warning != "" {
		fmt.Fprintln(w, "warning: "+c.Warning)
	}
}
