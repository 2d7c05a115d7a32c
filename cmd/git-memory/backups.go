package main

import (
	"cmp"
	"strings"

	"github.com/git-memory/git-memory/internal/backups"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// printBackup names the backup that a step has made, if it made one.
func printBackup(c call, ref string) {
	c.lineIf("backup: %s (to see what it holds: git memory backups)", ref)
}

func runBackups(c call, m *memory.Memory) (result, error) {
	if c.IsSet("drop") {
		return dropBackups(c, m)
	} else if c.IsSet("yes") {
		return nil, c.badUsage("--yes goes with --drop")
	}
	list, err := backups.List(m)
	if err != nil {
		return nil, err
	}
	for _, b := range list.Backups {
		c.line("%s", backupHeading(b))
		c.line("  %s", changedSince(b))
	}
	if len(list.Backups) == 0 {
		c.line("no backups: one is made before each step that could lose something")
	} else {
		c.hint("git memory rollback . --to "+term.ShellQuote(list.Backups[0].Name)+" --dry-run  # or one file in place of the dot",
			"git memory backups --drop '30 days ago'  # says what that would lose")
	}
	return list, nil
}

func dropBackups(c call, m *memory.Memory) (result, error) {
	done, err := backups.Drop(m, c.String("drop"), c.Bool("yes"))
	if done == nil {
		return nil, err
	}
	verb := "would drop"
	if done.Dropped {
		verb = "dropped"
	}
	for _, b := range done.Backups {
		c.line("%s %s", verb, backupHeading(b))
		if len(b.Lost) == 0 {
			c.line("  nothing is lost: the folder or its history has all of it")
		} else {
			c.line("  lost with it, since history lacks these versions: %s", strings.Join(term.Abridge(b.Lost, 20), ", "))
		}
	}
	if len(done.Backups) == 0 {
		c.line("no backup is that old")
	}
	return done, err
}

func backupHeading(b backups.Backup) string {
	if b.Time.IsZero() {
		return b.Name
	}
	steps := map[string]string{
		"write": "uncommitted text was replaced", "sync": "sync --yes", "export": "export --yes", "ignore": "ignore --undo", "doctor": "doctor --fix",
		"pull": "a pull replaced values in a program's file", "rebase": "a rebase dropped a change", "resolve-stash": "resolve ended a stash",
	}
	return b.Name + "  " + b.Time.Local().Format(toTheMinute) + ", before " + cmp.Or(steps[b.Before], b.Before)
}

func changedSince(b backups.Backup) string {
	const mostNamed = 4
	byVerb := map[string][]string{}
	for _, file := range b.Files {
		byVerb[file.Change] = append(byVerb[file.Change], file.Path)
	}
	var parts []string
	for _, verb := range []string{"deleted", "changed", "added"} {
		if paths := byVerb[verb]; len(paths) > 0 {
			parts = append(parts, verb+" since: "+strings.Join(term.Abridge(paths, mostNamed), ", "))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "the same as the folder is now")
}
