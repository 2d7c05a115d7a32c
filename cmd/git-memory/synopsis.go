package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// synopsis is a command as help, the man page and shell completion see it. They
// read the command table through it, so none can go stale.
type synopsis struct {
	path                                  string // as typed after "git memory"
	name, arguments, summary, description string
	options                               []optionSynopsis
	examples                              []example
	subcommands                           []synopsis
}

type optionSynopsis struct {
	spellings []string // with their dashes
	value     string   // the placeholder, or "" for a switch
	summary   string
	byDefault string
}

func appSynopsis(app *cli.App) synopsis {
	return synopsisOf("", &cli.Command{Usage: app.Usage, Flags: app.Flags, Subcommands: app.Commands})
}

func newSynopsis(parent, name, arguments, summary string) synopsis {
	path := strings.TrimSpace(parent + " " + name)
	return synopsis{path: path, name: name, arguments: arguments, summary: summary, description: descriptions[path], examples: examples[path]}
}

func synopsisOf(parent string, command *cli.Command) synopsis {
	s := newSynopsis(parent, command.Name, command.ArgsUsage, command.Usage)
	s.description = strings.TrimSpace(command.Description + "\n\n" + s.description)
	if command.Name == "dynamic" {
		return withDynamicVerbs(s)
	}
	for _, flag := range command.VisibleFlags() {
		if documented, ok := flag.(cli.DocGenerationFlag); ok {
			s.options = append(s.options, optionSynopsisOf(documented))
		}
	}
	for _, subcommand := range command.VisibleCommands() {
		s.subcommands = append(s.subcommands, synopsisOf(s.path, subcommand))
	}
	return s
}

func (s synopsis) subcommand(name string) (synopsis, bool) {
	at := slices.IndexFunc(s.subcommands, func(subcommand synopsis) bool { return subcommand.name == name })
	if at < 0 {
		return synopsis{}, false
	}
	return s.subcommands[at], true
}

// ownOptions leaves out those that every command takes, and those that its arguments show.
func (s synopsis) ownOptions() []optionSynopsis {
	return slices.DeleteFunc(slices.Clone(s.options), func(option optionSynopsis) bool {
		return option.summary == "" || option.spellings[0] == "--json"
	})
}

func (o optionSynopsis) explanation() string {
	if o.byDefault == "" {
		return o.summary
	}
	return o.summary + " (default: " + o.byDefault + ")"
}

func optionSynopsisOf(flag cli.DocGenerationFlag) optionSynopsis {
	option := optionSynopsis{summary: strings.ReplaceAll(flag.GetUsage(), "`", "")}
	for _, name := range flag.Names() {
		option.spellings = append(option.spellings, "--"[:min(len(name), 2)]+name)
	}
	if flag.TakesValue() {
		option.value, option.byDefault = "VALUE", strings.Trim(flag.GetDefaultText(), `"`)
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
		s.subcommands = append(s.subcommands, verb.synopsis())
	}
	return s
}

func (v dynamicVerb) synopsis() synopsis {
	s := newSynopsis("dynamic", v.name, v.syntax.Usage(), v.summary)
	for _, option := range v.syntax.Options {
		s.options = append(s.options, optionSynopsis{spellings: []string{option.Name}, value: option.Value})
	}
	return s
}
