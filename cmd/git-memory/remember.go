package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

func rememberCommand() *cli.Command {
	var r notebook.Request
	return &cli.Command{
		Name:      "remember",
		Usage:     "add a fact, or update the entry that it corrects",
		ArgsUsage: "TEXT|-",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "topic", Destination: &r.Topic, Usage: "write to the topic file `NAME`, not the index"},
			&cli.StringFlag{Name: "when", Destination: &r.When, Usage: "the index's `TRIGGER` for opening that topic file"},
			&cli.StringFlag{Name: "kind", Destination: &r.Kind, Usage: "`KIND` of entry: " + strings.Join(notes.Kinds(), ", ")},
			&cli.StringFlag{Name: "scope", Destination: &r.Scope, Usage: "`SCOPE`: workspace, global, or session, which stays on this device"},
			&cli.StringFlag{Name: "source", Destination: &r.Source, Usage: "the file, URL or other `REF` where the truth lives"},
			&cli.StringFlag{Name: "expires", Destination: &r.Expires, Usage: "`WHEN` it stops being true: a date, a span such as 30d, or never"},
			&cli.StringFlag{Name: "key", Destination: &r.Key, Usage: "a `NAME` that always updates the same entry"},
			&cli.StringFlag{Name: "supersedes", Destination: &r.Supersedes, Usage: "replace the entry `ID`, however unlike"},
			&cli.BoolFlag{Name: "new", Destination: &r.New, DisableDefaultText: true, Usage: "replace nothing, however alike"},
			&cli.BoolFlag{Name: "quoted", Destination: &r.Quoted, DisableDefaultText: true, Usage: "the text has to quote a prompt injection"},
		},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			var err error
			if r.Text, err = textArgument(c, m); err != nil {
				return nil, err
			}
			outcome, err := notebook.Remember(m, r)
			if err != nil {
				return nil, err
			}
			return remembered{outcome}, nil
		}),
	}
}

// textArgument joins the arguments, or reads stdin for "-", to just past the policy's limit.
func textArgument(c *cli.Context, m *memory.Memory) (string, error) {
	if err := needArgs(c, 1, c.NArg()); err != nil {
		return "", err
	}
	if text := strings.Join(c.Args().Slice(), " "); text != "-" {
		return text, nil
	}
	rules, err := m.Policy()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, rules.Limits.NoteBytes+1))
	return string(text), err
}

type remembered struct{ *notebook.Outcome }

func (r remembered) print(w io.Writer) {
	switch r.Action {
	case notebook.Add:
		fmt.Fprintf(w, "added %s to %s\n", r.ID, term.InertLine(r.Path))
	case notebook.Update:
		fmt.Fprintf(w, "updated %s in %s\n", r.ID, term.InertLine(r.Path))
	default:
		fmt.Fprintf(w, "no change: %s in %s already says\n%s\n", r.ID, term.InertLine(r.Path), indented(r.Text))
	}
	if r.Replaced != nil {
		fmt.Fprintf(w, "it replaced\n%s\n", indented(r.Replaced.Text))
	}
	for _, twin := range r.Similar {
		fmt.Fprintf(w, "similar, and kept: %s\n%s\n", heading(twin.Ref), indented(twin.Text))
	}
	if len(r.Similar) > 0 {
		fmt.Fprintln(w, "if one of those is no longer true: git memory forget ID")
	}
	if r.Moved > 0 {
		fmt.Fprintf(w, "the index was nearly full: %d of its entries moved to topic files\n", r.Moved)
	}
	printBackup(w, r.Backup)
	if r.Warning != "" {
		fmt.Fprintf(w, "warning: %s\nhint: git memory consolidate\n", r.Warning)
	}
}
