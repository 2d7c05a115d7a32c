package main

import (
	"slices"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

const savedUncommitted = "the old text had never been committed; %s holds it: git memory backups"

func runRemember(c call, m *memory.Memory) (result, error) {
	text, err := textArgument(c, m)
	if err != nil {
		return nil, err
	}
	done, err := notebook.Remember(m, notebook.Request{
		Text: text, Kind: c.String("kind"), Scope: c.String("scope"), Key: c.String("key"),
		Source: c.String("source"), Expires: c.String("expires"), Topic: c.String("topic"), When: c.String("when"),
		Supersedes: c.String("supersedes"), New: c.Bool("new"), Quoted: c.Bool("quoted"),
	})
	if err != nil {
		return nil, err
	}
	switch done.Action {
	case notebook.Add:
		c.line("added %s to %s", done.ID, done.Path)
	case notebook.Update:
		c.line("updated %s in %s", done.ID, done.Path)
	default:
		c.line("no change: %s in %s already says", done.ID, done.Path)
		c.quote(done.Text)
	}
	if done.Replaced != nil && done.Replaced.Text != done.Text {
		c.line("it replaced")
		c.quote(done.Replaced.Text)
	}
	printSimilar(c, done.Similar)
	if done.Moved > 0 {
		c.line("the index was nearly full: %d of its entries moved to topic files", done.Moved)
	}
	c.lineIf(savedUncommitted, done.Backup)
	if done.Warning != "" {
		c.lines("warning: %s\nhint: git memory consolidate", done.Warning)
	}
	return done, nil
}

func printSimilar(c call, twins []notebook.Twin) {
	for _, twin := range twins {
		if twin.Outdated {
			c.line("it may outdate %s", heading(twin.ID, twin.Path, twin.Line))
			c.quote(twin.Text)
			printWaysToSettle(c, twin.ID)
		}
	}
	others := slices.DeleteFunc(slices.Clone(twins), func(twin notebook.Twin) bool { return twin.Outdated })
	for _, twin := range others {
		c.line("similar, and kept: %s", heading(twin.ID, twin.Path, twin.Line))
		c.quote(twin.Text)
	}
	if len(others) > 0 {
		c.line("if one of those is no longer true: git memory forget ID")
	}
}

func runForget(c call, m *memory.Memory) (result, error) {
	done, err := notebook.Forget(m, c.Args().First(), c.String("scope"))
	if err != nil {
		return nil, err
	}
	c.line("forgot %s", heading(done.ID, done.Path, done.Line))
	c.quote(done.Text)
	if done.InHistory && done.Backup == "" {
		c.line("history still holds the text: git memory history %s", done.ID)
	}
	c.lineIf(savedUncommitted, done.Backup)
	return done, nil
}

func runConsolidate(c call, m *memory.Memory) (result, error) {
	done, err := notebook.Consolidate(m, c.Bool("dry-run"))
	if err != nil {
		return nil, err
	}
	for _, merged := range done.Merged {
		reason := merged.Reason
		if merged.Into != "" {
			reason += "; " + merged.Into + " stays"
		}
		c.lines("%s  (%s)", heading(merged.ID, merged.Path, merged.Line), reason)
		c.quote(merged.Text)
	}
	switch {
	case len(done.Merged)+done.Moved == 0:
		c.line("nothing to consolidate")
	case done.DryRun:
		c.line("would merge %d and move %d out of the index; nothing was changed", len(done.Merged), done.Moved)
	default:
		c.line("merged %d and moved %d out of the index", len(done.Merged), done.Moved)
	}
	c.lineIf(savedUncommitted, done.Backup)
	if done.Warning != "" {
		c.lines("warning: %s", done.Warning)
	}
	return done, nil
}
