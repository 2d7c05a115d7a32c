package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/notes/notebook"
)

func toggle(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func textFlag(name, usage string) cli.Flag { return &cli.StringFlag{Name: name, Usage: usage} }

func listFlag(name, usage string) cli.Flag { return &cli.StringSliceFlag{Name: name, Usage: usage} }

func countFlag(name string, value int, usage string) cli.Flag {
	return &cli.IntFlag{Name: name, Value: value, Usage: usage, Action: func(c *cli.Context, n int) error {
		if n < 1 {
			return callOf(c).badUsage("--" + name + " has to be at least 1")
		}
		return nil
	}}
}

func scopeFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "scope", Usage: "look only in `SCOPE`: session, workspace or global",
		Action: func(_ *cli.Context, scope string) error { return notebook.CheckScope(scope) },
	}
}

// flagsFirst moves each command's flags ahead of its arguments, because
// urfave/cli stops reading flags at the first argument. It also says whether
// --json is among them, so that even a usage error can come out as JSON.
func flagsFirst(app *cli.App, argv []string) (reordered []string, wantsJSON bool) {
	reordered, rest := slices.Clone(argv[:1]), argv[1:]
	flags, subcommands := app.Flags, app.Commands
	var arguments []string
	for len(rest) > 0 {
		word := rest[0]
		rest = rest[1:]
		switch command := findCommand(subcommands, word); {
		case word == "--":
			arguments, rest = append(arguments, rest...), nil
		case isFlag(word):
			reordered = append(reordered, word)
			name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
			wantsJSON = wantsJSON || name == "json" && value != "false"
			if !hasValue && takesValue(flags, name) {
				if len(rest) == 0 {
					return reordered, wantsJSON // the parser names the missing value
				}
				reordered, rest = append(reordered, rest[0]), rest[1:]
			}
		case command != nil && len(arguments) == 0:
			reordered = append(reordered, word)
			if command.SkipFlagParsing {
				return append(reordered, rest...), wantsJSON
			}
			flags, subcommands = command.Flags, command.Subcommands
		default:
			arguments = append(arguments, word)
		}
	}
	if len(arguments) > 0 {
		reordered = append(append(reordered, "--"), arguments...)
	}
	return reordered, wantsJSON
}

// isFlag tells "--yes" and "-m" from text such as "-", "- a list item" or "-5".
func isFlag(word string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	if !strings.HasPrefix(word, "-") || name == "" || strings.ContainsAny(name, " \t\n") {
		return false
	}
	first := name[0] | ('a' - 'A')
	return 'a' <= first && first <= 'z'
}

func findCommand(commands []*cli.Command, name string) *cli.Command {
	for _, command := range commands {
		if command.HasName(name) {
			return command
		}
	}
	return nil
}

func hasName(name string) func(cli.Flag) bool {
	return func(flag cli.Flag) bool { return slices.Contains(flag.Names(), name) }
}

func takesValue(flags []cli.Flag, name string) bool {
	i := slices.IndexFunc(flags, hasName(name))
	if i < 0 {
		return false
	}
	flag, ok := flags[i].(cli.DocGenerationFlag)
	return ok && flag.TakesValue()
}
