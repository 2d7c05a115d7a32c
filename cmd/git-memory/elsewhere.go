package main

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/rollback"
	"github.com/git-memory/git-memory/internal/term"
)

// A command that we print is written for the memory's own folder. Pasted in
// another, plain git would act on the owner's source repo.

// printedCommand finds one at the start of a line or a clause.
var printedCommand = regexp.MustCompile(`(^ {0,2}|[:;|] |&& )git (memory|add|config|diff|fetch|fsck|lfs|merge|push|restore|rev-parse|rm|show|switch|update-ref)\b( -C | \w+(?: \S+)? --all\b)?`)

// inFolder makes the commands in a line work from anywhere.
func inFolder(folder, line string) string {
	flag := " -C " + term.ShellQuote(folder)
	return printedCommand.ReplaceAllStringFunc(line, func(found string) string {
		switch parts := printedCommand.FindStringSubmatch(found); {
		case parts[3] != "":
			return found
		case parts[2] == "memory":
			return found + flag
		default:
			return parts[1] + "git" + flag + " " + parts[2]
		}
	})
}

// textInFolder leaves quoted notes and diffs, which are indented further, as they are.
func textInFolder(folder, text string) string {
	var rewritten strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "    ") {
			line = inFolder(folder, line)
		}
		rewritten.WriteString(line)
	}
	return rewritten.String()
}

func errorInFolder(folder string, err error) *fault.Error {
	shown := fault.From(err)
	for i, command := range shown.Next {
		shown.Next[i] = inFolder(folder, command)
	}
	return shown
}

// fromElsewhere makes the answer's commands work where this one was typed. It names the memory, unless -C has.
func (o *output) fromElsewhere(err error) error {
	folder := cmp.Or(o.folder, o.entered)
	if text := o.text.String(); !o.verbatim && text != "" {
		o.text.Reset()
		o.lineIf("in %s", o.folder)
		o.text.WriteString(textInFolder(folder, text))
	}
	for i, command := range o.hints {
		o.hints[i] = inFolder(folder, command)
	}
	if done, ok := o.result.(*rollback.Result); ok {
		done.TakeBack = inFolder(folder, done.TakeBack)
	}
	if o.folder != "" {
		if joined, unfit := joinFields(o.result, struct {
			Folder string `json:"folder"`
		}{o.folder}); unfit == nil {
			o.result = joined
		}
	}
	if err == nil {
		return nil
	}
	return errorInFolder(folder, err)
}
