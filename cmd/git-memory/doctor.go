package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "check every guard, and the repo itself",
		Flags: []cli.Flag{toggle("fix", "mend what is broken")},
		Action: action(func(c *cli.Context) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			m, err := memory.OpenDamaged(".")
			if err != nil {
				return nil, towardProjectMemory(c, err)
			}
			defer m.Close()
			diagnosis, err := setup.Doctor(m, c.Bool("fix"))
			if diagnosis == nil {
				return nil, err
			}
			return doctorResult{diagnosis}, err
		}),
	}
}

type doctorResult struct{ *setup.Diagnosis }

func (r doctorResult) print(w io.Writer) {
	for _, check := range r.Checks {
		state := "FAILED"
		if check.Fixed {
			state = "fixed"
		} else if check.OK {
			state = "ok"
		}
		fmt.Fprintf(w, "%-6s  %-8s  %s\n", state, check.Name, term.InertLine(check.Message))
	}
	term.Warn(w, r.Warnings)
	printBackupRef(w, r.Backup)
}
