package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

type status struct {
	syncer.Status
	ConsolidateDue    bool   `json:"consolidate_due"`
	ConsolidateReason string `json:"consolidate_reason,omitempty"`
}

func readStatus(m *memory.Memory) (s status, err error) {
	if s.Status, err = syncer.ReadStatus(m); err == nil {
		s.ConsolidateReason, err = notebook.Due(m)
	}
	s.ConsolidateDue = s.ConsolidateReason != ""
	return s, err
}

func runStatus(c call, m *memory.Memory) (result, error) {
	s, err := readStatus(m)
	if err != nil {
		return nil, err
	}
	printStatus(c, s)
	return s, nil
}

func (s status) hints() []string {
	switch {
	case !s.Guarded || s.Unfinished != "":
		return []string{"git memory doctor --fix"}
	case s.Count() > 0:
		return []string{"git memory review"}
	case len(s.WaysOut) > 0:
		return append(s.WaysOut, "git memory sync  # syncs the rest meanwhile")
	case s.Dirty || s.Ahead+s.Behind > 0:
		return []string{"git memory sync"}
	case s.ConsolidateDue:
		return []string{"git memory consolidate"}
	}
	return nil
}

// atRest describes a memory that has nothing to send or to take.
func (s status) atRest() string {
	switch {
	case s.Moved != nil:
		return "up to date only with a remote that another device has left"
	case len(s.Warnings) > 0:
		return "in sync as of the last contact, except for what is named below"
	}
	return "in sync, as of the last contact"
}

func printStatus(c call, s status) {
	printRemote(c, s.Remote, s.Branch)
	switch {
	case s.Dirty || s.Ahead+s.Behind > 0:
		c.line("%s uncommitted, %d ahead, %d behind", term.Count(s.Uncommitted, "file"), s.Ahead, s.Behind)
	case s.Remote == "" || len(s.Held) > 0:
	default:
		c.line("%s", s.atRest())
	}
	printDevices(c, s.Devices)
	if s.Guarded {
		c.line("guards: all on")
	}
	for _, check := range s.Guards {
		if !check.OK {
			c.line("guard off (%s): %s", check.Name, check.Message)
		}
	}
	c.lineIf("%s", s.Unfinished)
	for _, dispute := range s.Conflicts {
		c.lines("conflict: %s: %s", term.InertLine(dispute.Path), dispute.Reason)
	}
	for _, held := range s.Held {
		held.Print(c, "held back: ", 0)
	}
	for _, change := range s.Unreviewed {
		change.Print(c, "unreviewed persona: ", 0)
	}
	printHeldBack(c, s.HeldBack)
	term.Warn(c, s.Warnings)
	c.lineIf("consolidation is due: %s", s.ConsolidateReason)
	c.hint(s.hints()...)
}

func printRemote(c call, url, branch string) {
	if url == "" {
		c.line("no remote yet")
	} else {
		c.line("remote %s, branch %s", url, branch)
	}
}

func printHeldBack(c call, paths []string) {
	const mostListed = 100
	c.each("stays on this device: %s", term.Abridge(foldCrowds(paths, mostListed), mostListed))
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
