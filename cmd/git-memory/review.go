package main

import (
	"io"
	"math"
	"os"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
)

const (
	nothingToReview = "nothing awaits review"
	nothingToAccept = "nothing awaits acceptance"
)

func runReview(c call, m *memory.Memory) (result, error) {
	pending, err := syncer.Review(m)
	if err != nil {
		return nil, err
	}
	if printPending(c, pending); pending.Count() == 0 {
		c.line(nothingToReview)
	}
	return pending, nil
}

func printPending(c call, pending syncer.Pending) {
	if pending.Count() == 0 {
		return
	}
	for _, dispute := range pending.Conflicts {
		printDispute(c, dispute)
	}
	for _, held := range pending.Held {
		held.Print(c, "held back: ", math.MaxInt)
		c.lines("  it waits outside this folder, because %s\n", term.InertLine(held.Reason))
	}
	for _, change := range pending.Unreviewed {
		change.Print(c, "persona: ", math.MaxInt)
		c.lines("  it is in effect now; for the earlier text: git memory history %s\n", term.PathArgument(change.Path))
	}
	c.line("[-removed words-] {+added words+}")
	if len(pending.Held)+len(pending.Unreviewed) > 0 {
		c.line("if the owner agrees: git memory accept")
	}
}

func printDispute(c call, d syncer.Dispute) {
	c.lines("conflict: %s: %s", term.InertLine(d.Path), d.Reason)
	c.lines("  this device: %s%s", d.Mine.Change, d.Mine.By())
	d.Mine.PrintDiff(c, "    ", math.MaxInt)
	c.lines("  the remote: %s%s", d.Theirs.Change, d.Theirs.By())
	d.Theirs.PrintDiff(c, "    ", math.MaxInt)
	indented := strings.NewReplacer("\n", "\n                 ").Replace
	for _, clash := range d.Clashes {
		c.lines("  line %d: %s", clash.Line, clash.Reason)
		if clash.Mine+clash.Theirs != "" {
			c.lines("    this device: %s\n    the remote:  %s", indented(clash.Mine), indented(clash.Theirs))
		}
	}
	scope := "the whole file"
	if len(d.Clashes) > 0 && d.Clashes[0].Mine+d.Clashes[0].Theirs != "" {
		scope = "those spots, and all other changes of both are kept"
	}
	c.lines("  --mine is this device, --theirs the remote; the choice covers %s", scope)
	c.lines("  %s\n", term.InertLine(conflict.ResolveHint(d.Path)))
}

func runAccept(c call, m *memory.Memory) (result, error) {
	done, err := syncer.Accept(m, pathArguments(c, m))
	if err != nil {
		return nil, err
	}
	if printAccepted(c, done); len(done.Released) > 0 {
		c.hint("git memory sync")
	} else if len(done.Accepted) == 0 {
		c.line(nothingToAccept)
	}
	return done, nil
}

func printAccepted(c call, done *syncer.AcceptResult) {
	c.each("accepted: %s", done.Accepted)
	c.each("accepted, and arrives with the next pull: %s", done.Released)
}

func runResolve(c call, m *memory.Memory) (result, error) {
	choice, err := choiceFrom(c)
	if err != nil {
		return nil, err
	}
	done, err := syncer.Resolve(m, pathArguments(c, m), choice)
	if done == nil {
		return nil, err
	}
	term.List(c, "resolved:", done.Paths)
	done.Print(c)
	if done.Finished {
		c.line("no conflict is left")
		c.hint("git memory sync")
	} else if len(done.Conflicts) > 0 {
		c.line("%s left", term.Count(len(done.Conflicts), "conflict"))
		c.hint(conflict.ResolveHint(done.Conflicts[0].Path))
	}
	return done, err
}

func choiceFrom(c call) (choice syncer.Choice, err error) {
	if err := c.atMostOne("mine", "theirs", "file"); err != nil {
		return choice, err
	}
	switch file := c.String("file"); {
	case file == "-":
		choice.Text, err = io.ReadAll(os.Stdin)
	case file != "":
		choice.Text, err = os.ReadFile(file)
	case !c.Bool("mine") && !c.Bool("theirs"):
		return choice, c.badUsage("say which side to take: --mine, --theirs or --file FILE")
	}
	if choice.Theirs = c.Bool("theirs"); err != nil {
		return choice, fault.Usage("bad_file", "cannot read the new text: "+err.Error())
	}
	return choice, nil
}
