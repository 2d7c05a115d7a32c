package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/machine"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/term"
)

func attachForSync(c call, device *machine.Device) error {
	if c.Bool("dry-run") || c.Bool("push-only") {
		return nil
	}
	return attachProject(c, device, true)
}

func syncOptions(c call, root string) syncer.SyncOptions {
	return syncer.SyncOptions{
		DryRun: c.Bool("dry-run"), PushOnly: c.Bool("push-only"), PullOnly: c.Bool("pull-only"),
		Message: c.String("m"), Yes: c.Bool("yes"),
		Announce: func(syncer.Plan) {},
		Complete: func(paths []string) (bool, error) { return dynamic.Complete(c.ctx(), root, paths) },
	}
}

func runSync(c call, m *memory.Memory) (result, error) {
	options := syncOptions(c, m.Root)
	options.Announce = func(plan syncer.Plan) { c.announce(planLine(plan)) }
	done, err := remote.InTime(func() (*syncer.SyncResult, error) { return syncer.Sync(m, options) })
	if done == nil {
		return nil, err
	}
	printSync(c, done, err)
	if stop, _ := errors.AsType[*fault.Error](err); stop != nil && stop.Code == "no_remote" {
		if _, unenrolled := machine.OpenEnrolled(""); unenrolled == nil && harness.SiteAround(m.Root).Folder != "" {
			stop.Message, stop.Next = "this memory is not enrolled with the others on this device", []string{"git memory init --all  # only with the owner's yes"}
		}
	}
	if err != nil || !c.Bool("quiet") {
		if err == nil && done.DryRun {
			c.line("dry run: nothing was changed")
		}
		return done, err
	}
	pending, err := syncer.Review(m) // nobody may have read what an earlier run printed
	if pending.Count() > len(done.Persona) {
		c.line("%s for the owner to see: git memory review", term.Count(pending.Count(), "change"))
	}
	return done, err
}

func (c call) announce(plan string) {
	if !c.Bool("quiet") {
		c.early(plan)
	}
}

func printSync(c call, done *syncer.SyncResult, err error) {
	if c.Bool("quiet") {
		routine := *done
		routine.Committed, routine.Arrived, routine.Pushed, routine.Deleted = arrival.Counts{}, arrival.Counts{}, 0, nil
		done = &routine
	}
	c.lineIf("committed: %s", done.Committed.String())
	if done.DryRun || fault.Is(err, "held") {
		printForecast(c, done)
	} else {
		done.Print(c)
	}
	if done.Pushed > 0 {
		c.line("pushed: %s", term.Count(done.Pushed, "commit"))
		term.List(c, "deleted on the remote:", done.DeletedOnRemote)
	}
	printBackup(c, done.Backup)
}

func planLine(plan syncer.Plan) string {
	direction := map[string]string{"push": "push to", "pull": "pull from", "both": "pull from and push to", "none": "nothing to exchange with"}
	var counts []string
	for _, count := range []struct {
		n          int
		noun, verb string
	}{{plan.Uncommitted, "file", " to commit"}, {plan.Ahead, "commit", " ahead"}, {plan.Behind, "commit", " behind"}} {
		if count.n > 0 {
			counts = append(counts, term.Count(count.n, count.noun)+count.verb)
		}
	}
	line := fmt.Sprintf("plan: %s %s, branch %s", direction[plan.Direction], plan.Remote, plan.Branch)
	if len(counts) > 0 {
		line += " (" + strings.Join(counts, ", ") + ")"
	}
	return line
}

func printForecast(c call, r *syncer.SyncResult) {
	const mostDiffLines = 30
	for _, change := range r.Persona {
		change.Print(c, "persona, not here yet: ", mostDiffLines)
	}
	for _, dispute := range r.Conflicts {
		c.lines("the sync would stop at %s: %s", term.InertLine(dispute.Path), dispute.Reason)
	}
	term.List(c, "would be deleted here:", r.Deleted)
	term.List(c, "would be deleted on the remote:", r.DeletedOnRemote)
	term.Warn(c, r.Warnings)
}

func runUndo(c call, m *memory.Memory) (result, error) {
	undo, err := syncer.Undo(m, c.Bool("yes"))
	if undo == nil {
		return nil, err
	}
	if undo.Done {
		c.line("took back the last %s", undo.Step)
		printFiles(c, "was", undo.Files)
	} else {
		c.line("to take back the last %s:", undo.Step)
		printFiles(c, "would be", undo.Files)
	}
	if undo.ByCommit {
		c.line("this is a new commit, so the next sync takes it to the other devices")
	} else {
		c.line("this changes only this device, and the next sync offers the remote's changes again")
	}
	printBackup(c, undo.Backup)
	return undo, err
}

func printFiles(c call, tense string, files []syncer.FileChange) {
	const mostListed = 100
	lines := make([]string, len(files))
	for i, file := range files {
		lines[i] = file.Path + " " + tense + " " + file.Change
	}
	c.each("  %s", term.Abridge(lines, mostListed))
}

func runIgnore(c call, m *memory.Memory) (result, error) {
	done, err := syncer.Ignore(m, pathArguments(c, m), c.Bool("undo"))
	if err != nil {
		return nil, err
	}
	if done.Undo {
		term.List(c, "no longer ignored:", done.Paths)
	} else {
		term.List(c, "stays on this device:", done.Paths)
	}
	term.Warn(c, done.Warnings)
	printBackup(c, done.Backup)
	c.hint("git memory sync")
	return done, nil
}
