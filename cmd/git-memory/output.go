package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

const outputKey = "output"

// result is what a command reports: a struct that is its JSON object, and that
// can put itself into words. The writer makes terminal escapes inert.
type result interface {
	print(w io.Writer)
}

// exitStatus ends a command that has printed its own output with that exit code.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// output collects the one result of a run.
type output struct {
	json   bool
	result result
	hints  []string
}

// hint names commands to run next. They follow the result, on stderr.
func (o *output) hint(commands ...string) { o.hints = append(o.hints, commands...) }

// early prints a line of the result before the work is done.
func (o *output) early(line string) {
	if o.json {
		notice(line)
	} else {
		fmt.Println(term.InertLine(line))
	}
}

func outputOf(c *cli.Context) *output {
	out, _ := c.App.Metadata[outputKey].(*output)
	return out
}

// action adapts a command's body. It may return a result beside an error, and
// both are reported.
func action(body func(c *cli.Context) (result, error)) cli.ActionFunc {
	return func(c *cli.Context) (err error) {
		outputOf(c).result, err = body(c)
		return err
	}
}

// inMemory is action for a command that needs the memory around the current folder.
func inMemory(body func(c *cli.Context, m *memory.Memory) (result, error)) cli.ActionFunc {
	return action(func(c *cli.Context) (result, error) {
		m, err := memory.Open(".")
		if err != nil {
			return nil, towardProjectMemory(c, err)
		}
		defer m.Close()
		return body(c, m)
	})
}

// towardProjectMemory replaces the hint to run init, which would make a memory of
// a code project.
func towardProjectMemory(c *cli.Context, err error) error {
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

// notice writes progress or a hint to stderr.
func notice(line string) { fmt.Fprintln(os.Stderr, term.Inert(term.MaskPasswords(line))) }

// finish prints the result and the error, and returns the exit code.
func (o *output) finish(err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[cli.ExitCoder](err); ok { // help for a command that does not exist
		err = fault.Usage("usage", err.Error()).Hint("git memory -h")
	}
	if err = memory.Blame(".", err); o.json {
		return o.finishJSON(err)
	}
	if o.result != nil {
		var text bytes.Buffer
		o.result.print(&text)
		fmt.Print(term.Inert(text.String()))
	}
	if err != nil {
		return fault.Print(os.Stderr, err)
	}
	for _, command := range o.hints {
		notice("hint: " + command)
	}
	return 0
}

func (o *output) finishJSON(failure error) int {
	if o.result == nil && failure == nil {
		return 0 // help, or a command with conventions of its own
	}
	object, exit := []byte("{}"), 0
	if o.result != nil {
		encoded, err := compactJSON(o.result)
		if err != nil {
			return fault.Print(os.Stderr, err)
		}
		object = encoded
	}
	if failure != nil {
		shown := fault.From(failure)
		encoded, err := compactJSON(shown)
		if err != nil {
			return fault.Print(os.Stderr, err)
		}
		if object = object[:len(object)-1]; len(object) > 1 {
			object = append(object, ',')
		}
		object, exit = fmt.Appendf(object, `"error":%s}`, encoded), shown.Exit
	}
	fmt.Printf("%s\n", object)
	return exit
}

func compactJSON[T any](value T) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(encoded.Bytes()), err
}
