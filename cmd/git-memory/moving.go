package main

import (
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/relocation"
	"github.com/git-memory/git-memory/internal/setup"
	"github.com/git-memory/git-memory/internal/syncer"
)

// A departure is what init says of the remote that it has left.
type departure struct {
	MovedFrom  string `json:"moved_from,omitempty"`
	NoticeLeft bool   `json:"notice_left,omitempty"`
	// NoticeFailure says why the notice could not be left.
	NoticeFailure string `json:"notice_failure,omitempty"`
}

// depart leaves a notice if it was asked for, and otherwise offers to. unaware is the old remote, if that
// has none yet. A failure stops nothing, unless the notice was all that the command was for.
func depart(c call, program, unaware string, folders []string) (departure, error) {
	if !c.Bool("leave-notice") {
		offerNotice(c, program, unaware)
		return departure{MovedFrom: unaware}, nil
	}
	former, err := setup.LeaveNotice(folders, c.Bool("all"))
	if err == nil {
		c.line("left a notice on %s: the other devices report it at their next sync, and do not follow by themselves", former)
		return departure{MovedFrom: former, NoticeLeft: true}, nil
	}
	failure := fault.From(err)
	if former != "" {
		failure.Message = "no notice was left on " + former + ": " + failure.Message
		failure.Safe, failure.Next = "the move itself is done", []string{noticeCommand(c, program) + "  # tries again; or give each other device the new URL by hand"}
	}
	if c.NArg() == 0 {
		return departure{MovedFrom: former}, failure
	}
	c.line("warning: %s", failure.Message)
	c.hint(failure.Next...)
	return departure{MovedFrom: former, NoticeFailure: failure.Message}, nil
}

func offerNotice(c call, program, unaware string) {
	if unaware != "" && c.NArg() > 0 {
		c.line("the other devices go on syncing with %s until they are given the new URL too", unaware)
		c.hint(noticeCommand(c, program) + "  # if the owner wants them told, by a notice on the old remote that names the new URL")
	}
}

func noticeCommand(c call, program string) string {
	if c.Bool("all") {
		return program + " init --all --leave-notice"
	}
	return program + " init --leave-notice"
}

// moves are the notices that the memories of a command with --all have met, to be said once.
type moves []string

// take moves a memory's notice here from among its warnings, if it is of all the memories.
func (said *moves) take(move *relocation.Move, warnings []string) (rest []string) {
	if move == nil || !move.All {
		return warnings
	}
	*said = syncer.AppendNew(*said, []string{move.Warning()})
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool { return warning == move.Warning() })
}
