package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

// A call is one run of a command: what was typed, and where the answer goes.
type call struct {
	*cli.Context
	*output
}

func callOf(c *cli.Context) call {
	out, _ := c.App.Metadata[outputKey].(*output)
	return call{c, out}
}

func (c call) ctx() context.Context { return c.Context.Context }

// action adapts a command's body, which prints its text and returns its result.
// It may return a result beside an error, and both are reported.
func action(body func(call) (result, error)) cli.ActionFunc {
	return func(c *cli.Context) error { return callOf(c).run(body) }
}

// inMemory is action for a command that needs the memory around the current folder.
func inMemory(body func(call, *memory.Memory) (result, error)) cli.ActionFunc {
	return withMemory(func(c call, m *memory.Memory) error {
		return c.run(func(c call) (result, error) { return body(c, m) })
	})
}

// inBook is action for a command that reads entries.
func inBook(body func(call, *notebook.Book) (result, error)) cli.ActionFunc {
	return withMemory(func(c call, m *memory.Memory) error {
		book, err := notebook.Open(m)
		if err != nil {
			return err
		}
		defer book.Close()
		return c.run(func(c call) (result, error) { return body(c, book) })
	})
}

func withMemory(use func(call, *memory.Memory) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		m, err := memory.Open(".")
		if err != nil {
			return towardProjectMemory(callOf(c), err)
		}
		defer m.Close()
		return use(callOf(c), m)
	}
}

func (c call) run(body func(call) (result, error)) (err error) {
	if least, most := arity(c.Command.ArgsUsage); c.NArg() < least || c.NArg() > most {
		return c.badUsage(fmt.Sprintf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage))
	}
	c.result, err = body(c)
	return err
}

// badUsage points to the help of the command that was misused.
func (c call) badUsage(problem string) error {
	return fault.Usage("usage", problem).Hint(c.Command.HelpName + " -h")
}

// atMostOne fails if two of these flags were given.
func (c call) atMostOne(flags ...string) error {
	given := slices.DeleteFunc(flags, func(name string) bool { return !c.IsSet(name) })
	if len(given) > 1 {
		return c.badUsage(fmt.Sprintf("--%s and --%s exclude each other", given[0], given[1]))
	}
	return nil
}

// towardProjectMemory replaces the hint to run init, which would make a memory of
// a code project.
func towardProjectMemory(c call, err error) error {
	stop, known := errors.AsType[*fault.Error](err)
	if !known || stop.Code != "not_a_memory" && stop.Code != "not_a_repo" {
		return err
	}
	dir, _ := os.Getwd()
	if folders := harness.ProjectMemories(dir); len(folders) > 0 {
		stop.Next = nil
		for _, folder := range folders {
			stop = stop.Hint(strings.Replace(c.Command.HelpName, "git memory", "git memory -C "+term.ShellQuote(folder), 1) + "  # this project's memory")
		}
	} else if setup.InSourceRepo(dir) {
		stop.Message = "this is a program's source repo, not a memory"
		stop.Next = []string{strings.Replace(c.Command.HelpName, "git memory", "git memory -C FOLDER", 1) + "  # in the folder that holds the notes"}
	}
	return err
}
