package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/machine"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

// orAll runs all in place of one when the command is given --all.
func orAll(one cli.ActionFunc, all func(call, *roll) error) cli.ActionFunc {
	forAll := action(func(c call) (result, error) {
		git.IgnoreCallersRepo()
		open := machine.OpenEnrolled
		if c.Command.Name == "init" || c.Command.Name == "join" {
			open = machine.Open
		}
		device, err := open(c.String("harness"))
		if err != nil {
			return nil, err
		}
		r := &roll{call: c, device: device, Memories: []fields{}}
		err = all(c, r)
		if r.Remote = device.URL(); err != nil && len(r.Memories) == 0 {
			return nil, err
		}
		return r, r.gravest(err)
	})
	return func(c *cli.Context) error {
		if c.Bool("all") {
			return forAll(c)
		}
		return one(c)
	}
}

// A roll is the answer of a command with --all.
type roll struct {
	Remote   string   `json:"remote"`
	DryRun   bool     `json:"dry_run,omitempty"`
	Memories []fields `json:"memories"`
	HTML     string   `json:"html,omitempty"`
	*machine.Others
	*syncer.Devices
	departure

	call     call
	device   *machine.Device
	failures []*fault.Error
}

// fields are those of several JSON objects as one.
type fields map[string]json.RawMessage

func joinFields(parts ...result) (fields, error) {
	joined := fields{}
	for _, part := range parts {
		encoded, err := compactJSON(part)
		if err == nil && string(encoded) != "null" {
			err = json.Unmarshal(encoded, &joined)
		}
		if err != nil {
			return nil, err
		}
	}
	return joined, nil
}

// add runs one memory's part of the command. What that prints goes under the memory's name.
func (r *roll) add(m machine.Member, body func(call) (result, error)) {
	part := &output{json: r.call.json}
	done, err := body(call{r.call.Context, part})
	var failure struct {
		Error *fault.Error `json:"error,omitempty"`
		Exit  int          `json:"exit,omitempty"`
	}
	if err != nil {
		shown := errorInFolder(m.Folder, memory.Blame(m.Folder, err))
		failure.Error, failure.Exit = shown, shown.Exit
		r.fail(m.Name, *shown)
	}
	entry, err := joinFields(done, m, failure)
	if err != nil {
		r.fail(m.Name, *fault.From(err))
	}
	r.Memories = append(r.Memories, entry)
	if part.text.Len() > 0 {
		r.call.line("%s", "== "+describe(m))
		fmt.Fprint(r.call, textInFolder(m.Folder, part.text.String()))
	}
}

func (r *roll) fail(name string, failure fault.Error) {
	failure.Message = name + ": " + failure.Message
	r.failures = append(r.failures, &failure)
}

func describe(m machine.Member) string {
	switch {
	case m.Name == "":
		return "all of " + m.Harness
	case m.Project != "":
		return m.Name + " (for " + m.Project + ")"
	case m.Folder != "":
		return m.Name + " (" + m.Folder + ")"
	}
	return m.Name
}

// each runs a single memory's command in every member.
func (r *roll) each(n need, body func(call, *memory.Memory) (result, error)) {
	for _, member := range r.device.Members() {
		r.in(member, n, body)
	}
}

func (r *roll) in(member machine.Member, n need, body func(call, *memory.Memory) (result, error)) {
	r.add(member, func(c call) (result, error) {
		if err := member.Gone(); err != nil {
			return nil, err
		}
		m, err := n.openAt(member.Folder)
		if err != nil {
			return nil, err
		}
		defer m.Close()
		return body(c, m)
	})
}

// tally says how many of the memories did not fail, as in "3 of 4 memories".
func (r *roll) tally() string {
	noun := "memories"
	if len(r.Memories) == 1 {
		noun = "memory"
	}
	return fmt.Sprintf("%d of %d %s", len(r.Memories)-len(r.failures), len(r.Memories), noun)
}

// gravest returns the failure that decides the exit code, and has the others printed before it.
// A failure of the whole stands for the memories that it stopped.
func (r *roll) gravest(whole error) error {
	if whole != nil {
		shown := fault.From(whole)
		r.failures = append(slices.DeleteFunc(r.failures, func(f *fault.Error) bool { return f.Code == shown.Code && slices.Equal(f.Details, shown.Details) }), shown)
	}
	if len(r.failures) == 0 {
		return nil
	}
	rising := []int{fault.ExitUsage, fault.ExitRefused, fault.ExitDecide, fault.ExitRemote, fault.ExitUnexpected}
	slices.SortStableFunc(r.failures, func(a, b *fault.Error) int { return slices.Index(rising, a.Exit) - slices.Index(rising, b.Exit) })
	last := len(r.failures) - 1
	r.call.lesser = r.failures[:last]
	return r.failures[last]
}

// printNew names what has appeared since the device was enrolled.
func (r *roll) printNew() {
	for _, m := range r.New {
		r.call.line("new, and stays on this device: %s", describe(m))
	}
	if len(r.New) > 0 {
		r.call.line("if the owner agrees: git memory init --all, which takes --without NAME")
	}
}

func (r *roll) printOthers(others machine.Others) {
	r.Others = &others
	for _, skipped := range r.Skipped {
		r.call.line("left alone: %s: %s", describe(skipped.Member), skipped.Reason)
	}
	var waiting []string
	for _, m := range r.Waiting {
		waiting = append(waiting, m.Name)
	}
	term.List(r.call, "waits on the remote:", waiting)
	if len(waiting) > 0 {
		r.call.line("a project's memory attaches when the project appears; to pair one by hand, in its folder: git memory join --name NAME")
	}
	r.printNew()
}
