package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/internal/term"
)

func resolveCommand() *cli.Command {
	return &cli.Command{
		Name:      "resolve",
		Usage:     "settle conflicts, by file or folder; after the last, the merge finishes",
		ArgsUsage: "PATH... --mine|--theirs|--file FILE",
		Flags: []cli.Flag{
			toggle("mine", "take this device's side"),
			toggle("theirs", "take the remote's side"),
			&cli.StringFlag{Name: "file", Usage: "take the whole text from `FILE`, or from stdin for -"},
		},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 1, c.NArg()); err != nil {
				return nil, err
			}
			choice, err := choiceFrom(c)
			if err != nil {
				return nil, err
			}
			done, err := syncer.Resolve(m, pathsInMemory(m, c.Args().Slice()), choice)
			if done == nil {
				return nil, err
			}
			if done.Finished {
				outputOf(c).hint("git memory sync")
			} else if len(done.Conflicts) > 0 {
				outputOf(c).hint(conflict.ResolveHint(done.Conflicts[0].Path))
			}
			return resolveResult{done}, err
		}),
	}
}

func choiceFrom(c *cli.Context) (choice syncer.Choice, err error) {
	if err := atMostOne(c, "mine", "theirs", "file"); err != nil {
		return choice, err
	}
	switch file := c.String("file"); {
	case file == "-":
		choice.Text, err = io.ReadAll(os.Stdin)
	case file != "":
		choice.Text, err = os.ReadFile(file)
	case !c.Bool("mine") && !c.Bool("theirs"):
		return choice, badUsage(c, "say which side to take: --mine, --theirs or --file FILE")
	}
	if choice.Theirs = c.Bool("theirs"); err != nil {
		return choice, fault.Usage("bad_file", "cannot read the new text: "+err.Error())
	}
	return choice, nil
}

func pathsInMemory(m *memory.Memory, typed []string) []string {
	paths := make([]string, len(typed))
	for i, path := range typed {
		paths[i] = pathInMemory(m, path)
	}
	return paths
}

// pathInMemory turns a path that was typed in the current folder into one from
// the top of the memory. In a subfolder, a path as review prints it works too.
func pathInMemory(m *memory.Memory, typed string) string {
	absolute, _ := filepath.Abs(typed)
	if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		absolute = filepath.Join(dir, filepath.Base(absolute))
	}
	relative, err := filepath.Rel(m.Root, absolute)
	_, notHere := os.Lstat(absolute)
	if _, notAtTop := os.Lstat(m.Path(typed)); err != nil || notHere != nil && notAtTop == nil {
		relative = filepath.Clean(typed)
	}
	return filepath.ToSlash(relative)
}

type resolveResult struct{ *syncer.ResolveResult }

func (r resolveResult) print(w io.Writer) {
	term.List(w, "resolved:", r.Paths)
	r.Print(w)
	if r.Finished {
		fmt.Fprintln(w, "no conflict is left")
	} else if len(r.Conflicts) > 0 {
		fmt.Fprintln(w, term.Count(len(r.Conflicts), "conflict"), "left")
	}
}
