package main

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/rollback"
	"github.com/git-memory/git-memory/internal/term"
)

func rollbackCommands() []*cli.Command {
	return []*cli.Command{
		command("rollback [ID|KEY|PATH] --to WHEN", rollbackAction,
			"bring an entry, a file, a folder or . back to how it was",
			textFlag("to", "`WHEN`: the end of a day such as tuesday, a version from history, or a backup"),
			toggle("deleted", "only bring back the files that were deleted or emptied since; needs no PATH"),
			listFlag("without", "leave the file or folder `PATH` as it is"),
			toggle("dry-run", "only show what would change")),
		command("backups", inMemory(runBackups),
			"list the copies of the folder that were made before risky steps",
			textFlag("drop", "drop `WHICH`: one by its name, those up to a date such as '30 days ago', or all"),
			toggle("yes", "drop them; without this, only say what would be lost")),
	}
}

// rollbackAction keeps "." from meaning the global memory in a folder that has none of its own.
func rollbackAction(c *cli.Context) error {
	if filepath.Clean(c.Args().First()) == "." {
		return inMemory(runRollback)(c)
	}
	return byName(runRollback)(c)
}

func runRollback(c call, m *memory.Memory) (result, error) {
	o := rollback.Options{Name: c.Args().First(), To: c.String("to"), Deleted: c.Bool("deleted"), DryRun: c.Bool("dry-run")}
	if o.To == "" {
		return nil, c.badUsage("say how far back with --to WHEN: a date such as yesterday, a version, or a backup")
	} else if o.Name == "" && !o.Deleted {
		return nil, c.badUsage("name an entry, a file or a folder; . is the whole memory")
	}
	for _, typed := range c.StringSlice("without") {
		o.Without = append(o.Without, pathInMemory(m, typed))
	}
	done, err := rollback.Run(m, o)
	if err != nil {
		return nil, err
	}
	printRollback(c, done, o.Deleted)
	return done, nil
}

func printRollback(c call, done *rollback.Result, onlyDeleted bool) {
	what := strings.TrimPrefix(done.ID+" in "+done.Path, " in ")
	if what == "." {
		what = "the memory"
	}
	version := done.Rev[:10] + " (" + done.Time.Local().Format(toTheMinute) + ")"
	verb, tense := "restored", "was"
	if done.DryRun {
		verb, tense = "would restore", "would be"
	}
	switch {
	case done.Action == notebook.Noop && onlyDeleted:
		c.line("no change: %s has lost no file since %s", what, version)
	case done.Action == notebook.Noop && len(done.Kept) > 0:
		c.line("no change: apart from what is kept, %s is already as in %s", what, version)
	case done.Action == notebook.Noop:
		c.line("no change: %s is already as in %s", what, version)
	case onlyDeleted:
		c.line("%s %s from %s", verb, term.Count(len(done.Files), "file"), version)
	default:
		c.line("%s %s from %s", verb, what, version)
	}
	if done.Text != "" && done.Action != notebook.Noop {
		c.quote(done.Text)
	}
	printFiles(c, tense, done.Files)
	printRollbackNotes(c, done)
}

func printRollbackNotes(c call, done *rollback.Result) {
	label := "persona: "
	if done.DryRun {
		label = "persona, not changed yet: "
	}
	for _, change := range done.Persona {
		change.Print(c, label, math.MaxInt) // no later command lists these for review
	}
	var kept []string
	for _, k := range done.Kept {
		kept = append(kept, k.Path+": "+k.Reason)
	}
	term.List(c, "kept as it is:", kept)
	term.Warn(c, done.Warnings)
	if done.MassDeletion {
		c.line("warning: that removes more than half of the notes, so each device needs the owner's yes: git memory sync --yes")
	}
	printBackup(c, done.Backup)
	c.lineIf("to take this back: %s", done.TakeBack)
	switch {
	case done.DryRun:
		c.line("dry run: nothing was changed")
	case done.Committed && done.MassDeletion:
		c.hint("git memory sync --yes  # only if the owner wants them gone")
	case done.Committed:
		c.hint("git memory sync  # takes it to the other devices")
	}
}
