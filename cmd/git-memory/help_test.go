package main

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
)

func everyCommand(parent synopsis) []synopsis {
	var all []synopsis
	for _, command := range parent.subcommands {
		all = append(append(all, command), everyCommand(command)...)
	}
	return all
}

// parse runs a command line with every action replaced, and returns the command that it reached.
func parse(args []string) (reached string, err error) {
	app := newApp()
	app.Metadata[outputKey] = &output{}
	var disarm func([]*cli.Command)
	disarm = func(commands []*cli.Command) {
		for _, command := range commands {
			command.Action = action(func(c call) (result, error) {
				reached = strings.Join(commandPath(c.Context), " ")
				return nil, nil
			})
			disarm(command.Subcommands)
		}
	}
	disarm(app.Commands)
	app.Command("dynamic").Action = func(c *cli.Context) error {
		verb, _, err := parseDynamic(c.Args().Slice())
		reached = "dynamic " + verb.name
		return err
	}
	argv, _ := flagsFirst(app, append([]string{"git-memory"}, args...))
	err = app.Run(argv)
	return reached, err
}

// wordsAfterGitMemory has a shell split an example.
func wordsAfterGitMemory(t *testing.T, line string) []string {
	t.Helper()
	line, _, _ = strings.Cut(line, " > ")
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `exec 3>&1; git() { printf '%s\n' "$@" >&3; }; `+line).Output()
	words, isOurs := strings.CutPrefix(strings.TrimSpace(string(out)), "memory\n")
	if err != nil || !isOurs {
		t.Fatalf("%s gave %q: %v", line, out, err)
	}
	return strings.Split(words, "\n")
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for _, command := range everyCommand(appSynopsis(newApp())) {
		if len(command.examples) == 0 {
			t.Errorf("%s has no example", command.path)
		}
		for _, example := range command.examples {
			reached, err := parse(wordsAfterGitMemory(t, example.line))
			if err != nil || !strings.HasPrefix(reached+" ", command.path+" ") {
				t.Errorf("an example of %s reached %q: %s: %v", command.path, reached, example.line, err)
			}
		}
	}
}

func TestAWrongExampleDoesNotParse(t *testing.T) {
	for _, line := range []string{"sync --no-such-flag", "export", "list --scope nowhere", "dynamic add"} {
		if _, err := parse(strings.Fields(line)); err == nil {
			t.Errorf("%s parsed", line)
		}
	}
}

func TestEveryCommandHasOneJob(t *testing.T) {
	var listed, names []string
	for _, job := range jobs {
		listed = append(listed, strings.Fields(job.names)...)
	}
	for _, command := range appSynopsis(newApp()).subcommands {
		names = append(names, command.name)
	}
	slices.Sort(listed)
	if slices.Sort(names); !slices.Equal(listed, names) {
		t.Errorf("help lists\n%q, but the commands are\n%q", listed, names)
	}
}

func TestHelpDescribesOnlyCommandsThatExist(t *testing.T) {
	commands := everyCommand(appSynopsis(newApp()))
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(examples)), maps.Keys(descriptions)) {
		if !slices.ContainsFunc(commands, func(command synopsis) bool { return command.path == path }) {
			t.Errorf("there is no command %q", path)
		}
	}
}

func TestHelpFitsATerminal(t *testing.T) {
	app := appSynopsis(newApp())
	text := overview(app)
	for _, command := range everyCommand(app) {
		text += commandHelp(command)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}
