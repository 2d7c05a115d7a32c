package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func joinCommand() *cli.Command {
	return &cli.Command{
		Name:      "join",
		Usage:     "bring this folder onto the memory at URL, or in an exported file",
		ArgsUsage: "URL",
		Flags: append(setupFlags(),
			toggle("replace", "take the remote's memory in place of this folder's notes, after a backup"),
			toggle("merge", "keep this folder's notes and the remote's"),
			toggle("yes", "the owner agrees to what join listed")),
		Action: action(func(c *cli.Context) (result, error) {
			if err := needArgs(c, 1, 1); err != nil {
				return nil, err
			}
			if c.Args().First() == "" {
				return nil, badUsage(c, "the URL is empty")
			}
			if err := atMostOne(c, "replace", "merge"); err != nil {
				return nil, err
			}
			done, err := setup.Join(setup.JoinOptions{Setup: setupFrom(c), Replace: c.Bool("replace"), Merge: c.Bool("merge")})
			if done == nil {
				return nil, err
			}
			if done.Memory != nil && done.Memory.Remote != "" && c.Bool("merge") {
				outputOf(c).hint(commandIn(c, done.Memory.Folder) + " sync  # sends this device's notes")
			}
			return joinResult{done, notCarried}, err
		}),
	}
}

const notCarried = "the harness's identity, sessions, bindings and credentials do not come along: set those up on this device"

type joinResult struct {
	*setup.JoinResult
	Note string `json:"note"`
}

func (r joinResult) print(w io.Writer) {
	if r.Joined {
		setupResult{r.Memory}.print(w)
		printFiles(w, "was ", r.Replaced)
	} else if len(r.Replaced) > 0 {
		fmt.Fprintln(w, "with --replace, of this folder's files:")
		printFiles(w, "would be ", r.Replaced)
	}
	if len(r.PersonaFiles) > 0 {
		const mostListed = 20
		fmt.Fprintln(w, "persona, now in effect:", term.InertLine(strings.Join(term.Abridge(r.PersonaFiles, mostListed), ", ")))
	}
	r.Print(w)
	printBackupRef(w, r.Backup)
	if r.Joined || len(r.Replaced) > 0 {
		fmt.Fprintln(w, r.Note)
	}
}

func printFiles(w io.Writer, tense string, files []syncer.FileChange) {
	const mostListed = 100
	lines := make([]string, len(files))
	for i, file := range files {
		lines[i] = term.InertLine(file.Path) + " " + tense + file.Change
	}
	for _, line := range term.Abridge(lines, mostListed) {
		fmt.Fprintln(w, " ", line)
	}
}
