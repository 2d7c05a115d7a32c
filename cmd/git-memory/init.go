package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/term"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "make this folder a guarded memory, which syncs through URL",
		ArgsUsage: "[URL]",
		Flags:     append(setupFlags(), toggle("yes", "the owner wants this repo as a memory, though it looks like source code")),
		Action: action(func(c *cli.Context) (result, error) {
			if err := needArgs(c, 0, 1); err != nil {
				return nil, err
			}
			done, err := setup.Init(setupFrom(c))
			if err != nil {
				return nil, err
			}
			if done.Remote == "" {
				outputOf(c).hint(commandIn(c, done.Folder) + " init URL  # once the owner has a private git remote")
			} else {
				outputOf(c).hint(commandIn(c, done.Folder) + " sync")
			}
			return setupResult{done}, nil
		}),
	}
}

func setupFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "bot", Usage: "the `NAME` that commits are made under"},
		&cli.StringFlag{Name: "harness", Usage: "find the memory of the harness `NAME`, and apply its defaults"},
	}
}

func setupFrom(c *cli.Context) setup.Setup {
	return setup.Setup{Dir: ".", URL: c.Args().First(), Bot: c.String("bot"), Harness: c.String("harness"), DirGiven: c.String("C") != "", Yes: c.Bool("yes")}
}

// commandIn starts a hint that works from where the owner typed this command.
func commandIn(c *cli.Context, folder string) string {
	if c.String("harness") == "" && c.String("C") == "" {
		return "git memory"
	}
	return "git memory -C " + term.ShellQuote(folder)
}

type setupResult struct{ *setup.SetupResult }

func (r setupResult) print(w io.Writer) {
	fmt.Fprintf(w, "guarded memory in %s\n", term.InertLine(r.Folder))
	if r.Harness != "" {
		fmt.Fprintf(w, "harness %s: its private files stay on this device\n", r.Harness)
	}
	printRemote(w, r.Remote, r.Branch)
	fmt.Fprintf(w, "commits are made by %s <%s>\n", r.Bot.Name, r.Bot.Email)
	printHeldBack(w, r.HeldBack)
	term.Warn(w, r.Warnings)
}

func printRemote(w io.Writer, url, branch string) {
	if url == "" {
		fmt.Fprintln(w, "no remote yet")
	} else {
		fmt.Fprintf(w, "remote %s, branch %s\n", term.InertLine(url), branch)
	}
}

func printHeldBack(w io.Writer, paths []string) {
	const mostListed = 100
	for _, path := range term.Abridge(foldCrowds(paths, mostListed), mostListed) {
		fmt.Fprintln(w, "stays on this device:", term.InertLine(path))
	}
}

// foldCrowds gives each top folder one line when there are too many paths to
// list, so that a harness's bundled files do not hide the owner's.
func foldCrowds(paths []string, most int) []string {
	if len(paths) <= most {
		return paths
	}
	byTop := map[string][]string{}
	for _, path := range paths {
		top, _, _ := strings.Cut(path, "/")
		byTop[top] = append(byTop[top], path)
	}
	var lines []string
	for _, top := range slices.Sorted(maps.Keys(byTop)) {
		if inside := byTop[top]; len(inside) == 1 {
			lines = append(lines, inside[0])
		} else {
			lines = append(lines, term.Count(len(inside), "note")+" under "+top+"/")
		}
	}
	return lines
}
