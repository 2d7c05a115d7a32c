package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/dynamic"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func syncCommand() *cli.Command {
	return &cli.Command{
		Name:  "sync",
		Usage: "commit this folder, merge what the remote has, and push",
		Flags: []cli.Flag{
			toggle("dry-run", "show the plan, and change nothing"),
			toggle("push-only", "take nothing from the remote"),
			toggle("pull-only", "send nothing to the remote"),
			&cli.StringFlag{Name: "m", Aliases: []string{"message"}, Usage: "the commit's `MESSAGE`, in place of one that lists the files"},
			toggle("yes", "the owner agrees to deleting more than half of the notes"),
		},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			if err := atMostOne(c, "push-only", "pull-only"); err != nil {
				return nil, err
			}
			done, err := syncer.Sync(m, syncer.SyncOptions{
				DryRun: c.Bool("dry-run"), PushOnly: c.Bool("push-only"), PullOnly: c.Bool("pull-only"),
				Message: c.String("m"), Yes: c.Bool("yes"),
				Announce: func(plan syncer.Plan) { outputOf(c).early(planLine(plan)) },
				Complete: func(paths []string) (bool, error) { return dynamic.Complete(c.Context, m.Root, paths) },
			})
			return syncResult{done, err == nil, fault.Is(err, "held")}, err
		}),
	}
}

func planLine(plan syncer.Plan) string {
	direction := map[string]string{"push": "push to", "pull": "pull from", "both": "pull from and push to", "none": "nothing to exchange with"}
	var counts []string
	for _, count := range []struct {
		n          int
		noun, verb string
	}{{plan.Uncommitted, "file", " to commit"}, {plan.Ahead, "commit", " ahead"}, {plan.Behind, "commit", " behind"}} {
		if count.n > 0 {
			counts = append(counts, term.Count(count.n, count.noun)+count.verb)
		}
	}
	line := fmt.Sprintf("plan: %s %s, branch %s", direction[plan.Direction], plan.Remote, plan.Branch)
	if len(counts) > 0 {
		line += " (" + strings.Join(counts, ", ") + ")"
	}
	return line
}

type syncResult struct {
	*syncer.SyncResult
	succeeded, held bool
}

func (r syncResult) print(w io.Writer) {
	if counts := r.Committed.String(); counts != "" {
		fmt.Fprintln(w, "committed:", counts)
	}
	if r.DryRun || r.held {
		r.printForecast(w)
	} else {
		r.Print(w)
	}
	if r.Pushed > 0 {
		fmt.Fprintln(w, "pushed:", term.Count(r.Pushed, "commit"))
		term.List(w, "deleted on the remote:", r.DeletedOnRemote)
	}
	printBackupRef(w, r.Backup)
	if r.succeeded && r.DryRun {
		fmt.Fprintln(w, "dry run: nothing was changed")
	}
}

func (r syncResult) printForecast(w io.Writer) {
	const mostDiffLines = 30
	for _, change := range r.Persona {
		change.Print(w, "persona, not here yet: ", mostDiffLines)
	}
	for _, dispute := range r.Conflicts {
		fmt.Fprintf(w, "the sync would stop at %s: %s\n", term.InertLine(dispute.Path), dispute.Reason)
	}
	term.List(w, "would be deleted here:", r.Deleted)
	term.List(w, "would be deleted on the remote:", r.DeletedOnRemote)
	term.Warn(w, r.Warnings)
}

func printBackupRef(w io.Writer, ref string) {
	if ref != "" {
		fmt.Fprintln(w, "backup:", ref)
	}
}
