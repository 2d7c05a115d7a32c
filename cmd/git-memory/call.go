package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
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
