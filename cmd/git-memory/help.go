package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
)

func helpCommand() *cli.Command {
	help := command("help [COMMAND...]", func(c *cli.Context) error { return showHelp(c, c.Args().Slice()) },
		"show this list, or one command's flags and examples")
	help.Aliases = []string{"h"}
	return help
}

// helpFlag is hidden, since every command has it.
func helpFlag() cli.Flag { return &cli.BoolFlag{Name: "help", Aliases: []string{"h"}, Hidden: true} }

// answerHelpFlag ends a command that was given -h. urfave/cli's own would take
// the argument of `forget ID -h` for a command.
func answerHelpFlag(c *cli.Context) error {
	if !c.Bool("help") {
		return nil
	}
	if err := showHelp(c, append(commandPath(c), c.Args().Slice()...)); err != nil {
		return err
	}
	return exitStatus(0)
}

func commandPath(c *cli.Context) []string {
	return strings.Fields(strings.TrimPrefix(c.Command.HelpName, c.App.HelpName))
}

// showHelp prints the help of the command that words start with, or the overview.
func showHelp(c *cli.Context, words []string) error {
	about := appSynopsis(c.App)
	for ; len(words) > 0 && len(about.subcommands) > 0; words = words[1:] {
		subcommand, exists := about.subcommand(words[0])
		if !exists {
			return fault.Usage("usage", fmt.Sprintf("there is no command %q", words[0])).Hint(typed(about.path, "-h"))
		}
		about = subcommand
	}
	if about.path == "" {
		fmt.Fprint(c.App.Writer, overview(about))
	} else {
		fmt.Fprint(c.App.Writer, commandHelp(about))
	}
	return nil
}

// typed is a whole command line, given what follows "git memory".
func typed(parts ...string) string {
	return strings.Join(strings.Fields("git memory "+strings.Join(parts, " ")), " ")
}

func overview(app synopsis) string {
	var page helpPage
	page.paragraph(sentence(app.summary))
	page.paragraph("usage: " + typed("[-C DIR] COMMAND [--json] [ARGUMENT...]"))
	for _, job := range byJob(app) {
		var rows []helpRow
		for _, command := range job.commands {
			rows = append(rows, helpRow{fmt.Sprintf("%-11s", command.name), command.summary})
		}
		page.table(job.title, rows)
	}
	page.table("Flags", optionRows(app.options))
	page.paragraph(undoOrRollback)
	page.paragraph(acceptOrAllow)
	page.paragraph("Each command has examples. To begin, see: " + typed("init -h"))
	return page.String()
}

func commandHelp(command synopsis) string {
	var page helpPage
	arguments, options := command.arguments, command.ownOptions()
	if arguments == "" && len(command.subcommands) > 0 {
		arguments = "COMMAND ..."
	} else if len(options) > 0 && len(command.subcommands) == 0 {
		arguments += " [FLAG...]"
	}
	page.paragraph("usage: " + typed(command.path, arguments))
	page.paragraph(sentence(command.summary))
	for _, paragraph := range paragraphs(command.description) {
		page.paragraph(paragraph)
	}
	var subcommands []helpRow
	for _, subcommand := range command.subcommands {
		subcommands = append(subcommands, helpRow{strings.TrimSpace(subcommand.name + " " + subcommand.arguments), subcommand.summary})
	}
	page.table("Commands", subcommands)
	page.table("Flags", optionRows(options))
	page.block("Examples", exampleLines(command.examples))
	return page.String()
}

func optionRows(options []optionSynopsis) []helpRow {
	var rows []helpRow
	for _, option := range options {
		rows = append(rows, helpRow{strings.TrimSpace(strings.Join(option.spellings, ", ") + " " + option.value), option.explanation()})
	}
	return rows
}

// exampleLines can be pasted into a shell as they are.
func exampleLines(examples []example) []string {
	var lines []string
	for _, e := range examples {
		if e.purpose != "" {
			lines = append(lines, "# "+e.purpose)
		}
		lines = append(lines, e.line)
	}
	return lines
}
