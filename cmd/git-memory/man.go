package main

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/version"
)

//go:embed man.roff
var manTemplate string

func runMan(c call) (result, error) { return generatedFile(c, manPage(appSynopsis(c.App))), nil }

// generatedFile prints a file that a package installs.
func generatedFile(c call, text string) result {
	fmt.Fprint(c, text)
	return struct {
		Text string `json:"text"`
	}{text}
}

func manPage(app synopsis) string {
	var options, commands strings.Builder
	writeManOptions(&options, app.options)
	writeManCommands(&commands, "", app.subcommands)
	return strings.NewReplacer(
		"@VERSION@", version.Number(), "@SUMMARY@", roff(app.summary),
		"@OPTIONS@\n", options.String(), "@COMMANDS@\n", commands.String(),
	).Replace(manTemplate)
}

func writeManCommands(w io.Writer, parent string, commands []synopsis) {
	for _, command := range commands {
		heading := `\fB` + roff(parent+command.name) + `\fR ` + roff(command.arguments)
		fmt.Fprintf(w, ".TP\n%s\n%s\n", strings.TrimSpace(heading), roffSentence(command.summary))
		if command.description != "" {
			fmt.Fprintln(w, roffSentence(command.description))
		}
		own := slices.DeleteFunc(command.options, func(option optionSynopsis) bool {
			return option.summary == "" || option.spellings[0] == "--json" || option.spellings[0] == "--help"
		})
		if len(own) > 0 {
			fmt.Fprintln(w, ".RS")
			writeManOptions(w, own)
			fmt.Fprintln(w, ".RE")
		}
		writeManCommands(w, parent+command.name+" ", command.subcommands)
	}
}

func writeManOptions(w io.Writer, options []optionSynopsis) {
	for _, option := range options {
		heading := `\fB` + roff(strings.Join(option.spellings, ", ")) + `\fR`
		if option.value != "" {
			heading += ` \fI` + roff(option.value) + `\fR`
		}
		fmt.Fprintf(w, ".TP\n%s\n%s\n", heading, roffSentence(option.summary))
	}
}

// roffSentence makes a line of help a sentence. The zero-width \& keeps a
// leading dot from being read as a request.
func roffSentence(text string) string {
	text = strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".") + "."
	return `\&` + roff(strings.ToUpper(text[:1])+text[1:])
}

// roff keeps dashes and quotes as typed, so that a flag can be copied from the page.
func roff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`).Replace(text)
}
