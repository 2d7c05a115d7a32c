package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:  "status",
		Usage: "say what is not synced, whether the guards are on, and what awaits the owner",
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			status, err := syncer.ReadStatus(m)
			if err != nil {
				return nil, err
			}
			due, err := notebook.Due(m)
			if err != nil {
				return nil, err
			}
			switch {
			case !status.Guarded || status.Unfinished != "":
				outputOf(c).hint("git memory doctor --fix")
			case len(status.Conflicts)+len(status.Held)+len(status.Unreviewed) > 0:
				outputOf(c).hint("git memory review")
			case len(status.WaysOut) > 0:
				outputOf(c).hint(status.WaysOut...)
				outputOf(c).hint("git memory sync  # syncs the rest meanwhile")
			case status.Dirty || status.Ahead+status.Behind > 0:
				outputOf(c).hint("git memory sync")
			case due != "":
				outputOf(c).hint("git memory consolidate")
			}
			return statusResult{Status: status, ConsolidateDue: due != "", ConsolidateReason: due}, nil
		}),
	}
}

type statusResult struct {
	syncer.Status
	ConsolidateDue    bool   `json:"consolidate_due"`
	ConsolidateReason string `json:"consolidate_reason,omitempty"`
}

func (r statusResult) inSync() string {
	if len(r.Warnings) > 0 {
		return "in sync as of the last contact, except for what is named below"
	}
	return "in sync, as of the last contact"
}

func (r statusResult) print(w io.Writer) {
	printRemote(w, r.Remote, r.Branch)
	if r.Dirty || r.Ahead+r.Behind > 0 {
		fmt.Fprintf(w, "%s uncommitted, %d ahead, %d behind\n", term.Count(r.Uncommitted, "file"), r.Ahead, r.Behind)
	} else if r.Remote != "" && len(r.Held) == 0 {
		fmt.Fprintln(w, r.inSync())
	}
	if r.Guarded {
		fmt.Fprintln(w, "guards: all on")
	}
	for _, guard := range r.Guards {
		if !guard.OK {
			fmt.Fprintf(w, "guard off (%s): %s\n", guard.Name, term.InertLine(guard.Message))
		}
	}
	if r.Unfinished != "" {
		fmt.Fprintln(w, r.Unfinished)
	}
	for _, dispute := range r.Conflicts {
		fmt.Fprintf(w, "conflict: %s: %s\n", term.InertLine(dispute.Path), dispute.Reason)
	}
	for _, held := range r.Held {
		held.Print(w, "held back: ", 0)
	}
	for _, change := range r.Unreviewed {
		change.Print(w, "unreviewed persona: ", 0)
	}
	printHeldBack(w, r.HeldBack)
	term.Warn(w, r.Warnings)
	if r.ConsolidateDue {
		fmt.Fprintf(w, "consolidation is due: %s\n", term.InertLine(r.ConsolidateReason))
	}
}
