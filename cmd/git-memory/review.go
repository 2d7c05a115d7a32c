package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:  "review",
		Usage: "show the conflicts and the persona changes that await the owner",
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			pending, err := syncer.Review(m)
			if err != nil {
				return nil, err
			}
			return reviewResult{pending}, nil
		}),
	}
}

type reviewResult struct{ syncer.Pending }

func (r reviewResult) print(w io.Writer) {
	if len(r.Conflicts)+len(r.Held)+len(r.Unreviewed) == 0 {
		fmt.Fprintln(w, "nothing awaits review")
		return
	}
	for _, dispute := range r.Conflicts {
		printDispute(w, dispute)
	}
	for _, held := range r.Held {
		held.Print(w, "held back: ", math.MaxInt)
		fmt.Fprintf(w, "  it waits outside this folder, because %s\n\n", term.InertLine(held.Reason))
	}
	for _, change := range r.Unreviewed {
		change.Print(w, "persona: ", math.MaxInt)
		fmt.Fprintf(w, "  it is in effect now; for the earlier text: git memory history %s\n\n", term.PathArgument(change.Path))
	}
	fmt.Fprintln(w, "[-removed words-] {+added words+}")
	if len(r.Held)+len(r.Unreviewed) > 0 {
		fmt.Fprintln(w, "if the owner agrees: git memory accept")
	}
}

func printDispute(w io.Writer, d syncer.Dispute) {
	fmt.Fprintf(w, "conflict: %s: %s\n", term.InertLine(d.Path), d.Reason)
	fmt.Fprintf(w, "  this device: %s%s\n", d.Mine.Change, d.Mine.By())
	d.Mine.PrintDiff(w, "    ", math.MaxInt)
	fmt.Fprintf(w, "  the remote: %s%s\n", d.Theirs.Change, d.Theirs.By())
	d.Theirs.PrintDiff(w, "    ", math.MaxInt)
	indented := strings.NewReplacer("\n", "\n                 ").Replace
	for _, clash := range d.Clashes {
		fmt.Fprintf(w, "  line %d: %s\n", clash.Line, clash.Reason)
		if clash.Mine+clash.Theirs != "" {
			fmt.Fprintf(w, "    this device: %s\n    the remote:  %s\n", indented(clash.Mine), indented(clash.Theirs))
		}
	}
	scope := "the whole file"
	if len(d.Clashes) > 0 && d.Clashes[0].Mine+d.Clashes[0].Theirs != "" {
		scope = "those spots, and all other changes of both are kept"
	}
	fmt.Fprintf(w, "  --mine is this device, --theirs the remote; the choice covers %s\n", scope)
	fmt.Fprintf(w, "  %s\n\n", term.InertLine(conflict.ResolveHint(d.Path)))
}
