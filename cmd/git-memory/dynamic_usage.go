package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/git-memory/git-memory/internal/dynamic/argparse"
)

// dynamicVerb is one command of dynamic-memory-cli.
type dynamicVerb struct {
	name    string
	syntax  argparse.Syntax
	run     func(dynamicCall, context.Context) (dynamicReply, error)
	summary string
}

func dynamicVerbs() []dynamicVerb {
	takes := func(options ...argparse.Option) argparse.Syntax { return argparse.Syntax{Options: options} }
	takesID := func(options ...argparse.Option) argparse.Syntax {
		return argparse.Syntax{Options: options, Argument: "ID", Arity: argparse.One}
	}
	required := func(name, value string) argparse.Option {
		return argparse.Option{Name: name, Value: value, Required: true}
	}
	file := required("--file", "F")
	return []dynamicVerb{
		{"init", takes(required("--path", "DIR")), dynamicCall.init, "make a store under DIR; safe to repeat"},
		{"search", argparse.Syntax{Argument: "QUERY", Arity: argparse.OneOrMore}, dynamicCall.search, "find active UTs, Pending or Built"},
		{"list", takes(argparse.Option{Name: "--full"}), dynamicCall.list, "list every UT, retired ones too"},
		{"show", takesID(), dynamicCall.show, "print one UT"},
		{"check-conflicts", takes(file), dynamicCall.checkConflicts, "validate a UT and search for its queries"},
		{"add", takes(file, argparse.Option{Name: "--force"}), dynamicCall.add, "add a UT as Pending"},
		{"update", takesID(file), dynamicCall.update, "change fields of a UT, which makes it Pending"},
		{"retire", takesID(argparse.Option{Name: "--reason", Value: "TEXT"}), dynamicCall.retire, "take a UT out of searches"},
		{"get-state", takes(), dynamicCall.getState, "print the revisions, the cursor and the snapshot"},
		{"publish-pending", takes(file), dynamicCall.publish, "apply a proposal in one transaction"},
		{"freeze-pending", takes(required("--output", "F")), dynamicCall.freeze, "write the Pending UTs to a batch"},
		{"build-pending", takes(file), dynamicCall.build, "make a batch's unchanged UTs Built"},
		{"test", takes(argparse.Option{Name: "--built-only"}), dynamicCall.test, "check the index against the stored files"},
		{"bench", takes(), dynamicCall.bench, "time a search for every stored query"},
	}
}

// parseDynamic reads a command line. With an error, the verb is as much as it could tell.
func parseDynamic(args []string) (dynamicVerb, argparse.Parsed, error) {
	global, err := argparse.Syntax{
		Options: []argparse.Option{{Name: "--root", Value: "DIR"}, {Name: "--json"}}, Argument: "COMMAND", Arity: argparse.Subcommand,
	}.Parse(args)
	if err != nil {
		return dynamicVerb{}, global, err
	}
	verbs := dynamicVerbs()
	at := slices.IndexFunc(verbs, func(verb dynamicVerb) bool { return verb.name == global.Arguments[0] })
	if at < 0 {
		return dynamicVerb{}, global, fmt.Errorf("argument command: invalid choice: %q", global.Arguments[0])
	}
	// Every command of git-memory takes --json. Here it changes nothing.
	syntax := verbs[at].syntax
	syntax.Options = append(slices.Clip(syntax.Options), argparse.Option{Name: "--json"})
	parsed, err := syntax.Parse(global.Arguments[1:])
	parsed.Options["--root"] = global.Options["--root"]
	return verbs[at], parsed, err
}

// usage describes the verb or, for the zero verb, all of them.
func (v dynamicVerb) usage() string {
	if v.name != "" {
		return commandHelp(v.synopsis())
	}
	return commandHelp(synopsisOf("", dynamicCommand()))
}
