package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/term"
)

// inBook is inMemory for a command that reads entries.
func inBook(body func(c *cli.Context, book *notebook.Book) (result, error)) cli.ActionFunc {
	return inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
		book, err := notebook.Open(m)
		if err != nil {
			return nil, err
		}
		defer book.Close()
		return body(c, book)
	})
}

func scopeFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "scope", Usage: "look only in `SCOPE`: session, workspace or global",
		Action: func(_ *cli.Context, scope string) error { return notebook.CheckScope(scope) },
	}
}

func countFlag(name string, value int, usage string) cli.Flag {
	return &cli.IntFlag{Name: name, Value: value, Usage: usage, Action: func(c *cli.Context, n int) error {
		if n < 1 {
			return badUsage(c, "--"+name+" has to be at least 1")
		}
		return nil
	}}
}

func heading(ref notebook.Ref) string {
	return term.InertLine(fmt.Sprintf("%s  %s:%d", ref.ID, ref.Path, ref.Line))
}

// indented sets a note's text apart, so that it cannot pass for a line of ours.
func indented(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

func printBackup(w io.Writer, ref string) {
	if ref != "" {
		fmt.Fprintf(w, "the old text had never been committed; %s holds it\n", ref)
	}
}

// keyed puts an entry's key before its text, which alone may be just "5432".
func keyed(key, text string) string {
	if key == "" {
		return text
	}
	return key + " = " + text
}
