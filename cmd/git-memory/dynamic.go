package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/dynamic"
	"github.com/git-memory/git-memory/internal/dynamic/argparse"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/term"
)

func dynamicCommand() *cli.Command {
	return &cli.Command{
		Name:            "dynamic",
		Usage:           "keep extracted memory, in place of dynamic-memory-cli",
		ArgsUsage:       "[--root DIR] COMMAND ...",
		SkipFlagParsing: true,
		HideHelp:        true,
		Action: func(c *cli.Context) error {
			return exitStatus(runDynamic(c.Context, c.Args().Slice(), os.Stdout, os.Stderr))
		},
	}
}

// runDynamic keeps dynamic-memory-cli's conventions, not git-memory's: one JSON
// document on stdout, failures included, and exit 0, 1, or 2 for bad usage.
func runDynamic(ctx context.Context, args []string, stdout, stderr io.Writer) (exit int) {
	verb, parsed, err := parseDynamic(args)
	if errors.Is(err, argparse.ErrHelp) {
		fmt.Fprint(stdout, verb.usage())
		return 0
	} else if err != nil {
		fmt.Fprintf(stderr, "%s\nerror: %s\n", verb.usage(), term.Inert(withoutSecrets(err.Error())))
		return 2
	}
	reply, err := verb.call(ctx, parsed, func(message string) { fmt.Fprintln(stderr, "warning:", term.Inert(withoutSecrets(message))) })
	if err != nil {
		reply, _ = dynamicRefusal(dynamicException(err))
	}
	if _, err := stdout.Write(reply.json); err != nil || reply.failed {
		return 1
	}
	return 0
}

func (v dynamicVerb) call(ctx context.Context, parsed argparse.Parsed, warn func(string)) (dynamicReply, error) {
	root, creating := parsed.Options["--path"]
	if !creating {
		root = parsed.Options["--root"]
	}
	store, err := dynamic.At(root)
	if err != nil {
		return dynamicReply{}, err
	}
	defer store.Close()
	store.Warn = warn
	if !creating {
		if err := store.Require(); err != nil {
			return dynamicReply{}, err
		}
	}
	call := dynamicCall{Parsed: parsed, store: store}
	if parsed.Has("--file") {
		if call.input, err = store.ReadInput(parsed.Options["--file"]); err != nil {
			return dynamicReply{}, err
		}
	}
	return v.run(call, ctx)
}

// dynamicException puts any failure into the contract's shape, hints included.
func dynamicException(err error) *python.Exception {
	exception := python.AsException(err)
	if known, ok := errors.AsType[*fault.Error](err); ok && len(known.Next) > 0 {
		exception.Message += "; next: " + strings.Join(known.Next, ", or ")
	}
	exception.Message = withoutSecrets(exception.Message)
	return exception
}

// withoutSecrets makes a message that quotes the caller's input safe to log.
func withoutSecrets(message string) string {
	redacted, ok := secrets.New().Redact("", []byte(message), nil)
	if !ok {
		return secrets.Marker
	}
	return string(redacted)
}
