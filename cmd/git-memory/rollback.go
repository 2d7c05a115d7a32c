package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func rollbackCommands() []*cli.Command {
	return []*cli.Command{
		command("rollback ID|KEY|PATH --to REV", byName(runRollback),
			"restore an earlier version of an entry or a file, by a new commit",
			textFlag("to", "the `REV` that history shows for the version")),
	}
}

func runRollback(c call, m *memory.Memory) (result, error) {
	if c.String("to") == "" {
		return nil, c.badUsage("name the version with --to REV")
	}
	done, err := notebook.Rollback(m, c.Args().First(), c.String("to"))
	if err != nil {
		return nil, err
	}
	what := strings.TrimPrefix(done.ID+" in "+done.Path, " in ")
	if done.Action == notebook.Noop {
		c.line("no change: %s is already as in %.10s", what, done.Rev)
		return done, nil
	}
	c.line("restored %s from %.10s", what, done.Rev)
	if done.Text != "" {
		c.quote(done.Text)
	}
	c.lineIf(savedUncommitted, done.Backup)
	return done, nil
}
