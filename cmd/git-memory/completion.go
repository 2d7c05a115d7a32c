package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/feedback"
)

// The scripts hold no list of their own: each asks __complete.
//
//go:embed completion.bash completion.fish completion.zsh
var completionScripts embed.FS

func runCompletion(c call) (result, error) {
	script, err := completionScripts.ReadFile("completion." + c.Args().First())
	if err != nil {
		return nil, c.badUsage(fmt.Sprintf("there is no completion for %q: name bash, zsh or fish", c.Args().First()))
	}
	return generatedFile(c, string(script)), nil
}

// complete takes the words after "git memory", up to the one being
// typed, and prints a line for each way to finish that one: the word, a tab and
// its summary. Where it prints nothing, the shell offers files.
func complete(c *cli.Context) error {
	before, typed := c.Args().Slice(), ""
	if last := len(before) - 1; last >= 0 {
		before, typed = before[:last], before[last]
	}
	for _, choice := range choicesAfter(appSynopsis(c.App), before, strings.HasPrefix(typed, "-")) {
		if strings.HasPrefix(choice.word, typed) {
			fmt.Printf("%s\t%s\n", choice.word, choice.summary)
		}
	}
	return nil
}

type completionChoice struct{ word, summary string }

func choicesAfter(command synopsis, words []string, wantsFlag bool) []completionChoice {
	arguments := 0
	for i := 0; i < len(words); i++ {
		word := words[i]
		option := slices.IndexFunc(command.options, func(o optionSynopsis) bool { return slices.Contains(o.spellings, word) })
		subcommand, isSubcommand := command.subcommand(word)
		switch {
		case word == "--":
			return nil
		case option >= 0 && command.options[option].value != "":
			if i++; i == len(words) {
				return plainChoices(flagValues(word))
			}
		case isFlag(word):
		case isSubcommand && arguments == 0:
			command = subcommand
		default:
			arguments++
		}
	}
	if wantsFlag {
		return flagChoices(command)
	}
	choices := plainChoices(argumentValues(command.name, arguments))
	if arguments == 0 {
		for _, subcommand := range command.subcommands {
			choices = append(choices, completionChoice{subcommand.name, subcommand.summary})
		}
	}
	return choices
}

func flagChoices(command synopsis) []completionChoice {
	var choices []completionChoice
	for _, option := range command.options {
		for _, spelling := range option.spellings {
			choices = append(choices, completionChoice{spelling, option.summary})
		}
	}
	return choices
}

func plainChoices(words []string) []completionChoice {
	choices := make([]completionChoice, len(words))
	for i, word := range words {
		choices[i].word = word
	}
	return choices
}

// flagValues lists what a flag takes, where that is a closed set.
func flagValues(flag string) []string {
	switch flag {
	case "--harness":
		return harness.Names()
	case "--kind":
		return notes.Kinds()
	case "--scope":
		return notes.Scopes()
	}
	return nil
}

// argumentValues does the same for a command's argument, counted from zero.
func argumentValues(command string, position int) []string {
	switch {
	case command == "completion" && position == 0:
		return []string{"bash", "zsh", "fish"}
	case command == "feedback" && position == 1:
		return feedback.Verdicts()
	}
	return nil
}
