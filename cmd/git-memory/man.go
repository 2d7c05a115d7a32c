package main

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/git-memory/git-memory/internal/version"
)

//go:embed man.roff
var manTemplate string

func runMan(c call) (result, error) { return generatedFile(c, manPage(appSynopsis(c.App))), nil }

// generatedFile prints a file that a package installs.
func generatedFile(c call, text string) result {
	c.verbatim = true
	fmt.Fprint(c, text)
	return struct {
		Text string `json:"text"`
	}{text}
}

func manPage(app synopsis) string {
	var options, commands strings.Builder
	writeManOptions(&options, app.options)
	for _, job := range byJob(app) {
		fmt.Fprintf(&commands, ".SS %s\n", roff(job.title))
		writeManCommands(&commands, job.commands)
	}
	return strings.NewReplacer(
		"@VERSION@", version.Number(), "@SUMMARY@", roff(app.summary),
		"@OPTIONS@\n", options.String(), "@COMMANDS@\n", commands.String(),
	).Replace(manTemplate)
}

func writeManCommands(w io.Writer, commands []synopsis) {
	for _, command := range commands {
		heading := `\fB` + roff(command.path) + `\fR ` + roff(command.arguments)
		fmt.Fprintf(w, ".TP\n%s\n%s\n.RS\n", strings.TrimSpace(heading), roffSentence(command.summary))
		for _, paragraph := range paragraphs(command.description) {
			fmt.Fprintf(w, ".PP\n%s\n", roffSentence(paragraph))
		}
		writeManOptions(w, command.ownOptions())
		fmt.Fprintln(w, ".PP\n.nf")
		for _, line := range exampleLines(command.examples) {
			fmt.Fprintln(w, `\&`+roff(line))
		}
		fmt.Fprintln(w, ".fi\n.RE")
		writeManCommands(w, command.subcommands)
	}
}

func writeManOptions(w io.Writer, options []optionSynopsis) {
	for _, option := range options {
		heading := `\fB` + roff(strings.Join(option.spellings, ", ")) + `\fR`
		if option.value != "" {
			heading += ` \fI` + roff(option.value) + `\fR`
		}
		fmt.Fprintf(w, ".TP\n%s\n%s\n", heading, roffSentence(option.explanation()))
	}
}

// roffSentence makes a line of help a sentence. The zero-width \& keeps a
// leading dot from being read as a request.
func roffSentence(text string) string { return `\&` + roff(sentence(text)) }

// roff keeps dashes and quotes as typed, so that a flag can be copied from the page.
func roff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`).Replace(text)
}
