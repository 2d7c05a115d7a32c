package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/importer/agentmux"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/internal/worktree"
)

func importCommand() *cli.Command {
	return &cli.Command{
		Name:  "import",
		Usage: "bring in history from another tool",
		Subcommands: []*cli.Command{{
			Name:      "agentmux",
			Usage:     "add the versions that AgentMux kept to the history; no file changes",
			ArgsUsage: "--agent ID",
			Flags:     append(agentmuxFlags(), &cli.BoolFlag{Name: "again", Usage: "look again for versions that an earlier import left out", DisableDefaultText: true}),
			Action:    inMemory(importAgentmux),
		}},
	}
}

func agentmuxFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "agent", Usage: "the agent's `ID` in AgentMux"},
		&cli.StringFlag{Name: "home", Usage: "the AgentMux home `DIR`", DefaultText: "as AgentMux finds it"},
		&cli.StringFlag{Name: "deadline", Usage: "give up, with nothing imported, after a `TIME` such as 30s", DefaultText: "none"},
	}
}

func agentmuxSource(c *cli.Context) (agentmux.Source, error) {
	if c.String("agent") == "" {
		return agentmux.Source{}, badUsage(c, "name the agent with --agent ID")
	}
	shared, err := agentmux.SharedRoot(c.String("home"))
	return agentmux.Source{Agent: c.String("agent"), Shared: shared}, err
}

func importAgentmux(c *cli.Context, m *memory.Memory) (result, error) {
	if err := needArgs(c, 0, 0); err != nil {
		return nil, err
	}
	source, err := agentmuxSource(c)
	if err != nil {
		return nil, err
	}
	return allOrNothing(c, m, func(ctx context.Context) (result, error) {
		report, err := agentmux.Import(ctx, m, source, c.Bool("again"))
		return importResult{report}, err
	})
}

// deadlineOf takes a bare number for seconds, as timeout(1) does.
func deadlineOf(c *cli.Context) (time.Duration, error) {
	for _, unit := range []string{"", "s"} {
		if patience, err := time.ParseDuration(c.String("deadline") + unit); err == nil && patience >= 0 {
			return patience, nil
		}
	}
	return 0, badUsage(c, "--deadline takes a length of time, such as 30s or 5m")
}

// allOrNothing runs work under the lock, until the deadline or an interrupt.
func allOrNothing(c *cli.Context, m *memory.Memory, work func(context.Context) (result, error)) (result, error) {
	ctx := c.Context
	if c.IsSet("deadline") {
		patience, err := deadlineOf(c)
		if err != nil {
			return nil, err
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	done, err := work(ctx)
	const safe = "nothing was imported"
	switch {
	case err == nil:
		return done, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fault.Unexpected("deadline", "the deadline of "+c.Duration("deadline").String()+" passed").
			Reassure(safe).Hint("run it again with a longer --deadline, or none")
	case ctx.Err() != nil:
		return nil, fault.Unexpected("interrupted", "the import was interrupted").Reassure(safe).Hint("run it again")
	}
	return nil, err
}

type importResult struct{ agentmux.ImportReport }

func (r importResult) print(w io.Writer) {
	switch {
	case r.AlreadyImported:
		fmt.Fprintln(w, "this agent was already imported on this machine; --again looks for what that left out")
	case len(r.OtherAgents) > 0:
		fmt.Fprintln(w, "AgentMux has no history of this agent. It has history of:")
		printIndented(w, r.OtherAgents)
	default:
		fmt.Fprintf(w, "imported %s; no file changed\n", term.Count(r.Imported, "version"))
		if r.Duplicates+r.InvalidNames > 0 {
			fmt.Fprintf(w, "left out %s and %s\n", term.Count(r.Duplicates, "duplicate"), term.Count(r.InvalidNames, "invalid file name"))
		}
	}
	printLeftOut(w, r.Report)
	if r.AwaitingAdoption > 0 {
		fmt.Fprintf(w, "%s may be another agent's; see: git memory adopt\n", term.Count(r.AwaitingAdoption, "version"))
	}
}

func printLeftOut(w io.Writer, report agentmux.Report) {
	for _, store := range report.Stores {
		if store.Problem != "" {
			fmt.Fprintf(w, "skipped %s: %s\n", term.InertLine(store.Path), store.Problem)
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
	fmt.Fprintf(w, "held back %s:\n", term.Count(len(lines), "version"))
	printIndented(w, lines)
}

// printIndented lists the first lines. The JSON has them all.
func printIndented(w io.Writer, lines []string) {
	for _, line := range term.Abridge(lines, 40) {
		fmt.Fprintln(w, "  "+line)
	}
}
