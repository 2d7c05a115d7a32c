package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
)

func undoCommand() *cli.Command {
	return &cli.Command{
		Name:  "undo",
		Usage: "take back the last sync, join or resolve",
		Flags: []cli.Flag{toggle("yes", "the owner agrees to what undo listed")},
		Action: inMemory(func(c *cli.Context, m *memory.Memory) (result, error) {
			if err := needArgs(c, 0, 0); err != nil {
				return nil, err
			}
			done, err := syncer.Undo(m, c.Bool("yes"))
			if done == nil {
				return nil, err
			}
			return undoResult{done}, err
		}),
	}
}

type undoResult struct{ *syncer.UndoResult }

func (r undoResult) print(w io.Writer) {
	if r.Done {
		fmt.Fprintf(w, "took back the last %s\n", r.Step)
		printFiles(w, "was ", r.Files)
	} else {
		fmt.Fprintf(w, "to take back the last %s:\n", r.Step)
		printFiles(w, "would be ", r.Files)
	}
	if r.ByCommit {
		fmt.Fprintln(w, "this is a new commit, so the next sync takes it to the other devices")
	} else {
		fmt.Fprintln(w, "this changes only this device, and the next sync offers the remote's changes again")
	}
	printBackupRef(w, r.Backup)
}
