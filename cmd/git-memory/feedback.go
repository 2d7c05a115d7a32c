package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/recall"
)

func feedbackCommand() *cli.Command {
	return &cli.Command{
		Name:      "feedback",
		Usage:     "say how a recalled entry turned out; every device's recall learns from it",
		ArgsUsage: "ID|KEY " + strings.Join(recall.Verdicts(), "|"),
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 2, 2); err != nil {
				return nil, err
			}
			feedback, err := recall.Record(m, c.Args().Get(0), c.Args().Get(1))
			if err != nil {
				return nil, err
			}
			return feedbackGiven{feedback}, nil
		}),
	}
}

type feedbackGiven struct{ *recall.Feedback }

func (f feedbackGiven) print(w io.Writer) {
	fmt.Fprintf(w, "marked %s as %s; belief in it is now %.2f\n", f.ID, f.Verdict, f.Belief)
}
