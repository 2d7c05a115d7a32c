package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// synopsis is a command as the man page and shell completion see it. Both read
// the command table through it, so neither can go stale.
type synopsis struct {
	name, arguments, summary, description string
	options                               []optionSynopsis
	subcommands                           []synopsis
}

type optionSynopsis struct {
	spellings []string // with their dashes
	value     string   // the placeholder, or "" for a switch
	summary   string
}

func appSynopsis(app *cli.App) synopsis {
	return synopsisOf(&cli.Command{Usage: app.Usage, Flags: app.Flags, Subcommands: app.Commands})
}

func synopsisOf(command *cli.Command) synopsis {
	s := synopsis{name: command.Name, arguments: command.ArgsUsage, summary: command.Usage, description: command.Description}
	if command.Name == "dynamic" {
		return withDynamicVerbs(s)
	}
	for _, flag := range command.VisibleFlags() {
		if documented, ok := flag.(cli.DocGenerationFlag); ok {
			s.options = append(s.options, optionSynopsisOf(documented))
		}
	}
	for _, subcommand := range command.VisibleCommands() {
		s.subcommands = append(s.subcommands, synopsisOf(subcommand))
	}
	return s
}

func optionSynopsisOf(flag cli.DocGenerationFlag) optionSynopsis {
	option := optionSynopsis{summary: strings.ReplaceAll(flag.GetUsage(), "`", "")}
	for _, name := range flag.Names() {
		option.spellings = append(option.spellings, "--"[:min(len(name), 2)]+name)
	}
	if flag.TakesValue() {
		option.value = "VALUE"
		if parts := strings.Split(flag.GetUsage(), "`"); len(parts) > 2 {
			option.value = parts[1]
		}
	}
	return option
}

// withDynamicVerbs adds the table that dynamic parses its own command line from.
func withDynamicVerbs(s synopsis) synopsis {
	s.options = []optionSynopsis{{spellings: []string{"--root"}, value: "DIR", summary: "use the store under DIR"}}
	for _, verb := range dynamicVerbs() {
		subcommand := synopsis{name: verb.name, arguments: verb.syntax.Usage(), summary: verb.summary}
		for _, option := range verb.syntax.Options {
			subcommand.options = append(subcommand.options, optionSynopsis{spellings: []string{option.Name}, value: option.Value})
		}
		s.subcommands = append(s.subcommands, subcommand)
	}
	return s
}
