package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/agentmux"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

func adoptCommand() *cli.Command {
	return &cli.Command{
		Name:      "adopt",
		Usage:     "list the AgentMux versions that may be another agent's, or import those you pick",
		ArgsUsage: "[ID|FILE...]",
		Flags: append(agentmuxFlags(),
			&cli.BoolFlag{Name: "all", Usage: "pick every version on the list", DisableDefaultText: true},
			&cli.BoolFlag{Name: "show", Usage: "print the picked versions, and import none", DisableDefaultText: true},
		),
		Action: inMemory(adopt),
	}
}

func adopt(c *cli.Context, m *memory.Memory) (result, error) {
	adoption := agentmux.Adoption{Picks: c.Args().Slice(), All: c.Bool("all"), Show: c.Bool("show")}
	if adoption.All && c.NArg() > 0 {
		return nil, badUsage(c, "give --all or name the versions, not both")
	}
	if c.IsSet("agent") || c.IsSet("home") {
		source, err := agentmuxSource(c)
		if err != nil {
			return nil, err
		}
		adoption.Sources = []agentmux.Source{source}
	}
	var report agentmux.AdoptReport
	shown, err := allOrNothing(c, m, func(ctx context.Context) (_ result, err error) {
		report, err = agentmux.Adopt(ctx, m, adoption)
		return adoptResult{report, adoption.Show}, err
	})
	if err == nil && report.Imported == 0 && len(report.HeldBack) > 0 {
		err = fault.Refused("held_back", "every picked version was held back").Reassure("nothing was imported").
			Hint("git memory allow FINGERPRINT  # only for a false alarm")
	}
	return shown, err
}

type adoptResult struct {
	agentmux.AdoptReport
	inFull bool
}

func (r adoptResult) print(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, candidate := range r.Candidates {
		fields := []string{candidate.ID, candidate.File, candidate.Time.Format(time.DateTime), candidate.Source}
		if r.inFull {
			fmt.Fprintf(w, "== %s\n%s\n", strings.Join(fields, "  "), strings.TrimSuffix(candidate.Content, "\n"))
		} else {
			fmt.Fprintln(table, strings.Join(append(fields, candidate.Preview), "\t"))
		}
	}
	_ = table.Flush()
	if r.Imported > 0 {
		fmt.Fprintf(w, "adopted %s; no file changed\n", term.Count(r.Imported, "version"))
	}
	printLeftOut(w, r.Report)
	if r.AwaitingAdoption == 0 {
		fmt.Fprintln(w, "nothing awaits adoption")
	} else {
		fmt.Fprintf(w, "%s on the list; import those that are this agent's with: git memory adopt ID...\n", term.Count(r.AwaitingAdoption, "version"))
	}
}
