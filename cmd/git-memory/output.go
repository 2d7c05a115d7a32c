package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

const outputKey = "output"

// A result is a command's answer under --json: a struct that encodes as one object.
type result any

// exitStatus ends a command that has printed its own output with that exit code.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// output collects both forms of a command's answer. finish prints one of them.
type output struct {
	json   bool
	result result
	text   bytes.Buffer // its terminal escapes are made inert at the end
	hints  []string
	// folder is the memory's, if the command was typed somewhere else.
	folder string
	// entered is where -C led, if that is not where the command was typed.
	entered string
	// verbatim says that the text is a note's or a page's own, with no command of ours in it.
	verbatim bool
	// lesser failures are printed before the one that ends the command.
	lesser []*fault.Error
}

// Write adds to the text.
func (o *output) Write(p []byte) (int, error) { return o.text.Write(p) }

// line prints exactly one line, even if a path in it holds a line break.
func (o *output) line(format string, values ...any) {
	fmt.Fprintln(o, term.InertLine(fmt.Sprintf(format, values...)))
}

// lines is line for values that keep their line breaks and tabs.
func (o *output) lines(format string, values ...any) {
	fmt.Fprintln(o, fmt.Sprintf(format, values...))
}

// lineIf prints a line about a value, unless that is empty.
func (o *output) lineIf(format, value string) {
	if value != "" {
		o.line(format, value)
	}
}

// each prints a line about every value.
func (o *output) each(format string, values []string) {
	for _, value := range values {
		o.line(format, value)
	}
}

// quote sets a note's text apart, so that it cannot pass for a line of ours.
func (o *output) quote(text string) { o.lines("    %s", strings.ReplaceAll(text, "\n", "\n    ")) }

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

// notice writes progress or a hint to stderr.
func notice(line string) { fmt.Fprintln(os.Stderr, term.Inert(term.MaskPasswords(line))) }

// finish prints the result and the error, and returns the exit code.
func (o *output) finish(err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err = memory.Blame(cmp.Or(o.folder, "."), err); o.folder != "" || o.entered != "" {
		err = o.fromElsewhere(err)
	}
	if o.json {
		return o.finishJSON(err)
	}
	fmt.Print(term.Inert(o.text.String()))
	for _, failure := range o.lesser {
		fault.Print(os.Stderr, failure)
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

func compactJSON(value result) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(encoded.Bytes()), err
}
