package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/agentmux"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/worktree"
)

func runImportAgentmux(c call, m *memory.Memory) (result, error) {
	source, err := agentmuxSource(c)
	if err != nil {
		return nil, err
	}
	var r agentmux.ImportReport
	if err := allOrNothing(c, m, func(ctx context.Context) (err error) {
		r, err = agentmux.Import(ctx, m, source, c.Bool("again"))
		return err
	}); err != nil {
		return nil, err
	}
	switch {
	case r.AlreadyImported:
		c.line("this agent was already imported on this machine; --again looks for what that left out")
	case len(r.OtherAgents) > 0:
		c.line("AgentMux has no history of this agent. It has history of:")
		printIndented(c, r.OtherAgents)
	default:
		c.line("imported %s; no file changed", term.Count(r.Imported, "version"))
		if r.Duplicates+r.InvalidNames > 0 {
			c.line("left out %s and %s", term.Count(r.Duplicates, "duplicate"), term.Count(r.InvalidNames, "invalid file name"))
		}
	}
	printLeftOut(c, r.Report)
	if r.AwaitingAdoption > 0 {
		c.line("%s may be another agent's; see: git memory adopt", term.Count(r.AwaitingAdoption, "version"))
	}
	return r, nil
}

func runAdopt(c call, m *memory.Memory) (result, error) {
	adoption := agentmux.Adoption{Picks: c.Args().Slice(), All: c.Bool("all"), Show: c.Bool("show")}
	if adoption.All && c.NArg() > 0 {
		return nil, c.badUsage("give --all or name the versions, not both")
	}
	if c.IsSet("agent") || c.IsSet("home") {
		source, err := agentmuxSource(c)
		if err != nil {
			return nil, err
		}
		adoption.Sources = []agentmux.Source{source}
	}
	var r agentmux.AdoptReport
	if err := allOrNothing(c, m, func(ctx context.Context) (err error) {
		r, err = agentmux.Adopt(ctx, m, adoption)
		return err
	}); err != nil {
		return nil, err
	}
	table := tabwriter.NewWriter(c, 0, 0, 2, ' ', 0)
	for _, candidate := range r.Candidates {
		fields := []string{candidate.ID, candidate.File, candidate.Time.Format(time.DateTime), candidate.Source}
		if adoption.Show {
			c.lines("== %s\n%s", strings.Join(fields, "  "), strings.TrimSuffix(candidate.Content, "\n"))
		} else {
			fmt.Fprintln(table, strings.Join(append(fields, candidate.Preview), "\t"))
		}
	}
	_ = table.Flush()
	if r.Imported > 0 {
		c.line("adopted %s; no file changed", term.Count(r.Imported, "version"))
	}
	printLeftOut(c, r.Report)
	if r.AwaitingAdoption == 0 {
		c.line("nothing awaits adoption")
	} else {
		c.line("%s on the list; import those that are this agent's with: git memory adopt ID...", term.Count(r.AwaitingAdoption, "version"))
	}
	if r.Imported == 0 && len(r.HeldBack) > 0 {
		return r, fault.Refused("held_back", "every picked version was held back").Reassure("nothing was imported").
			Hint("git memory allow FINGERPRINT  # only for a false alarm")
	}
	return r, nil
}

func agentmuxSource(c call) (agentmux.Source, error) {
	if c.String("agent") == "" {
		return agentmux.Source{}, c.badUsage("name the agent with --agent ID")
	}
	shared, err := agentmux.SharedRoot(c.String("home"))
	return agentmux.Source{Agent: c.String("agent"), Shared: shared}, err
}

// deadlineOf takes a bare number for seconds, as timeout(1) does.
func deadlineOf(c call) (time.Duration, error) {
	for _, unit := range []string{"", "s"} {
		if patience, err := time.ParseDuration(c.String("deadline") + unit); err == nil && patience >= 0 {
			return patience, nil
		}
	}
	return 0, c.badUsage("--deadline takes a length of time, such as 30s or 5m")
}

// allOrNothing runs work under the lock, until the deadline or an interrupt.
func allOrNothing(c call, m *memory.Memory, work func(context.Context) error) error {
	ctx := c.ctx()
	if c.IsSet("deadline") {
		patience, err := deadlineOf(c)
		if err != nil {
			return err
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	unlock, err := worktree.Lock(m)
	if err != nil {
		return err
	}
	defer unlock()
	ctx, stop := interruptible(ctx)
	defer stop()
	err = work(ctx)
	const safe = "nothing was imported"
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fault.Unexpected("deadline", "the deadline of "+c.Duration("deadline").String()+" passed").
			Reassure(safe).Hint("run it again with a longer --deadline, or none")
	case ctx.Err() != nil:
		return fault.Unexpected("interrupted", "the import was interrupted").Reassure(safe).Hint("run it again")
	}
	return err
}

func printLeftOut(c call, report agentmux.Report) {
	for _, store := range report.Stores {
		if store.Problem != "" {
			c.lines("skipped %s: %s", term.InertLine(store.Path), store.Problem)
		}
	}
	if len(report.HeldBack) == 0 {
		return
	}
	var lines []string
	for _, held := range report.HeldBack {
		why := fmt.Sprintf("a secret (%s, fingerprint %s)", held.Rule, held.Fingerprint)
		switch held.Reason {
		case "private":
			why = "a private path"
		case "too_large":
			why = fmt.Sprintf("too large (%d bytes)", held.Bytes)
		}
		lines = append(lines, fmt.Sprintf("%s of %s, row %s: %s", held.File, held.Time.Format(time.DateTime), held.Row, why))
	}
	c.line("held back %s:", term.Count(len(lines), "version"))
	printIndented(c, lines)
}

// printIndented lists the first lines. The JSON has them all.
func printIndented(c call, lines []string) {
	for _, line := range term.Abridge(lines, 40) {
		c.lines("  %s", line)
	}
}
