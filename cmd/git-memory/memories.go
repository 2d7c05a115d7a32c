package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/machine"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// A need says which memories a command works on, and what it may do for a project that has none.
type need struct {
	entries bool // it reads the global memory too, and each of the project's
	writes  bool // it adds an entry
	damaged bool
	// provide gives the project a memory, if it can.
	provide func(call, *machine.Device) error
}

// inMemory is action for a command that needs the memory around the current folder, or its project's.
func inMemory(body func(call, *memory.Memory) (result, error)) cli.ActionFunc {
	return need{}.inFirst(body)
}

// byName is inMemory for a command that is given an entry, which the next memory may have.
func byName(body func(call, *memory.Memory) (result, error)) cli.ActionFunc {
	return need{entries: true}.inFirst(body)
}

// inBook adapts a command that only reads entries.
func inBook(body func(call, *notebook.Book) (result, error)) func(call, *memory.Memory) (result, error) {
	return func(c call, m *memory.Memory) (result, error) {
		book, err := notebook.Open(m)
		if err != nil {
			return nil, err
		}
		defer book.Close()
		return body(c, book)
	}
}

// onShelf is action for a command that reads all those memories as one.
func onShelf(body func(call, notebook.Shelf) (result, error)) cli.ActionFunc {
	return need{entries: true, provide: attachKnown}.with(func(c call, memories []*memory.Memory) (result, error) {
		shelf := make(notebook.Shelf, len(memories))
		for i, m := range memories {
			book, err := notebook.Open(m)
			if err != nil {
				return nil, err
			}
			defer book.Close()
			shelf[i] = book
		}
		return body(c, shelf)
	})
}

func (n need) inFirst(body func(call, *memory.Memory) (result, error)) cli.ActionFunc {
	return n.with(func(c call, memories []*memory.Memory) (result, error) {
		done, err := body(c, memories[0])
		for _, m := range memories[1:] {
			if !fault.Is(err, "no_such_entry") {
				break
			}
			if found, errThere := body(c, m); !fault.Is(errThere, "no_such_entry") {
				done, err, c.folder = found, errThere, m.Root
			}
		}
		return done, err
	})
}

func (n need) with(body func(call, []*memory.Memory) (result, error)) cli.ActionFunc {
	return action(func(c call) (result, error) {
		memories, err := n.open(c)
		for _, m := range memories {
			defer m.Close()
		}
		if err != nil {
			return nil, err
		}
		return body(c, memories)
	})
}

func (n need) openAt(dir string) (*memory.Memory, error) {
	if n.damaged {
		return memory.OpenDamaged(dir)
	}
	return memory.Open(dir)
}

// open returns at least one memory, the one to write to first.
func (n need) open(c call) (memories []*memory.Memory, err error) {
	here, absent := n.openAt(".")
	if absent == nil && here.Keeper().IsProfile() && !slices.Contains([]harness.Kind{"", harness.Profile}, harness.SiteAround(workingFolder()).Kind) {
		absent = memory.NotGuarded() // the profile merely encloses it
	}
	switch {
	case absent == nil && !n.entries:
		return []*memory.Memory{here}, nil
	case absent != nil && (!fault.Is(absent, "not_a_memory") && !fault.Is(absent, "not_a_repo") || !errors.Is(memory.Blame(".", absent), absent)):
		return nil, absent
	}
	isGlobal := c.String("scope") == notes.Global
	device, err := machine.Open(c.String("harness"))
	if err != nil && absent == nil && !isGlobal {
		notice("warning: " + err.Error())
		return []*memory.Memory{here}, nil
	} else if err != nil {
		return nil, err
	}
	var folders []string
	root := ""
	if absent == nil {
		memories, root = []*memory.Memory{here}, here.Root
	} else if folders, err = n.projectMemories(c, device, isGlobal); err != nil {
		return nil, err
	}
	global := device.GlobalFor(root)
	if n.entries && global != "" && global != root {
		folders = append(folders, global)
	}
	for _, folder := range folders {
		git.IgnoreCallersRepo()
		m, err := n.openAt(folder)
		if err != nil {
			c.folder = folder
			return memories, err
		}
		if memories = append(memories, m); isGlobal && folder == global {
			memories = slices.Insert(memories[:len(memories)-1], 0, m)
		}
	}
	if len(memories) == 0 {
		return nil, noMemoryHere(c, device, absent)
	}
	if absent != nil || memories[0] != here {
		c.folder = memories[0].Root
	}
	return memories, nil
}

func (n need) projectMemories(c call, device *machine.Device, isGlobal bool) ([]string, error) {
	git.IgnoreCallersRepo()
	folders, err := device.ProjectMemories()
	if err == nil && n.provide != nil && (!isGlobal || device.GlobalFor("") == "") && (len(folders) == 0 || n.writes && !device.CanWriteTo(folders)) {
		if err = n.provide(c, device); err == nil {
			folders, err = device.ProjectMemories()
		}
	}
	if err != nil {
		return nil, err
	}
	if !n.entries {
		folders = folders[:min(1, len(folders))]
	}
	return folders, nil
}
