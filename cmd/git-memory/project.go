package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/machine"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/setup"
)

// What a command does in a project that has no memory on this device.

// attachPatience bounds the one contact that a command on entries may have with the remote.
const attachPatience = 15 * time.Second

// attachKnown lets the command go on without the project's memory, if that cannot be had.
func attachKnown(c call, device *machine.Device) error {
	attachBriefly(c, device, false)
	if site := device.ProjectNotes(); site.Folder != "" && device.IsEnrolled() {
		notice("warning: " + unenrolled(site) + ", so they were not read: " + site.Folder)
	}
	return nil
}

func attachBriefly(c call, device *machine.Device, alwaysAsk bool) {
	ctx, cancel := context.WithTimeout(c.ctx(), attachPatience)
	defer cancel()
	defer remote.HangUpWith(ctx)()
	if err := attachProject(c, device, alwaysAsk); err != nil {
		notice("warning: a memory of this project on the remote could not be brought here: " + fault.From(err).Message)
		notice("hint: git memory sync --all")
	}
}

func attachProject(c call, device *machine.Device, alwaysAsk bool) error {
	outcomes, err := device.AttachProject(alwaysAsk)
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			return outcome.Err
		}
		if !c.Bool("quiet") {
			notice("attached: " + outcome.Name + ", in " + outcome.Folder)
		}
		if len(outcome.Result.Persona) > 0 {
			notice("warning: its persona awaits the owner: git memory review")
		}
	}
	return err
}

// attachOrMake asks the remote first, since a memory made here would have to be merged with one from there.
func attachOrMake(c call, device *machine.Device) error {
	attachBriefly(c, device, true)
	if folders, err := device.ProjectMemories(); err != nil || device.CanWriteTo(folders) {
		return err
	}
	folder, err := device.MakeProjectMemory()
	if err != nil {
		return err
	} else if folder == "" {
		_, absent := memory.Open(".") // an entry for this folder must not go to the global memory instead
		return noMemoryHere(c, device, absent)
	}
	notice("this project's memory is now in " + folder + ", and stays on this device until the owner enrols it: " + enrolCommand(device))
	return nil
}

func enrolCommand(device *machine.Device) string {
	if device.IsEnrolled() {
		return "git memory init --all"
	}
	return "git memory init URL --all"
}

// noMemoryHere replaces the hint to run init, which would make a memory of a code project.
func noMemoryHere(c call, device *machine.Device, absent error) error {
	stop, known := errors.AsType[*fault.Error](absent)
	if !known {
		stop = memory.NotGuarded()
	}
	switch site := device.ProjectNotes(); {
	case site.Folder != "":
		stop.Message, stop.Next = unenrolled(site), []string{enrolCommand(device) + " --dry-run  # shows the owner what would be enrolled"}
	case device.IsEnrolled():
		stop.Message, stop.Next = "neither this folder nor its project has a memory yet", []string{"git memory status --all"}
		if c.Command.Name != "remember" {
			stop = stop.Hint("git memory remember TEXT  # in a project, that makes one")
		}
	case setup.InSourceRepo(workingFolder()):
		stop.Message = "this is a program's source repo, not a memory"
		stop.Next = []string{inFolder("FOLDER", c.Command.HelpName) + "  # in the folder that holds the notes"}
	}
	return stop
}

func unenrolled(site harness.Site) string {
	return "the notes that " + site.Harness.Title + " keeps for this project are not a guarded memory yet"
}

// checkIsNoProject keeps a plain init or join from taking over a repo whose memory lies elsewhere.
func checkIsNoProject(c call) error {
	if c.Bool("yes") || c.IsSet("harness") || c.IsSet("name") {
		return nil
	}
	git.IgnoreCallersRepo()
	device, unreadable := machine.OpenEnrolled("")
	if unreadable != nil {
		return nil //nolint:nilerr // a single memory needs no list
	}
	if _, absent := memory.Open("."); !fault.Is(absent, "not_a_memory") || harness.RepoTop(".") != files.Real(workingFolder()) {
		return nil
	}
	if folders, _ := device.ProjectMemories(); len(folders) > 0 {
		return fault.Decide("needs_yes", "this repo is a project, and has its memory in "+folders[0]).
			Detail("as a memory itself, all of it would be committed as the bot and pushed at each sync", "if the owner wants that, add --yes").
			Reassure("nothing was changed").Hint("git memory status")
	}
	return nil
}

func workingFolder() string {
	dir, _ := os.Getwd() // without one, the command fails on its own
	return dir
}
