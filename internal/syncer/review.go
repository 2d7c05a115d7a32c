package syncer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/syncer/arrival"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/merge"
)

// Dispute is a conflict in words: what each side did to the file.
type Dispute struct {
	Path    string         `json:"path"`
	Persona bool           `json:"persona"`
	Reason  string         `json:"reason"`
	Mine    arrival.Change `json:"mine"`
	Theirs  arrival.Change `json:"theirs"`
	Clashes []Clash        `json:"clashes"`
}

// Clash is one spot of a note on which the sides disagree.
type Clash struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	Mine   string `json:"mine"`
	Theirs string `json:"theirs"`
}

// Held is an incoming change that waits outside the folder.
type Held struct {
	arrival.Change
	Branch string `json:"branch"`
	Reason string `json:"reason"`

	tip        string
	unreadable bool
}

// Pending is all that awaits the owner.
type Pending struct {
	Conflicts  []Dispute        `json:"conflicts"`
	Held       []Held           `json:"held"`
	Unreviewed []arrival.Change `json:"unreviewed"`
}

// Count is how many things await the owner.
func (p Pending) Count() int { return len(p.Conflicts) + len(p.Held) + len(p.Unreviewed) }

// Review finds all that awaits the owner. It needs no network.
func Review(m *memory.Memory) (Pending, error) {
	dirty, errDirty := m.DirtyPaths()
	pending, err := review(m, dirty)
	return pending, cmp.Or(errDirty, err)
}

func review(m *memory.Memory, dirty []string) (p Pending, err error) {
	if p.Conflicts, err = openDisputes(m); err != nil {
		return p, err
	}
	if p.Held, err = heldChanges(m); err != nil {
		return p, err
	}
	unreviewed, err := m.UpdatePersona(persona.Update{Dirty: dirty, DryRun: true})
	if err == nil {
		p.Unreviewed, err = arrival.DescribeUnreviewed(m, unreviewed)
	}
	return p, err
}

// StoppedAt completes the report of a step that ended in a conflict, as far as it can.
func StoppedAt(m *memory.Memory, report *arrival.Report) []Dispute {
	dirty, _ := m.DirtyPaths()
	_ = report.NoticePersona(m, persona.Update{Dirty: dirty}, dirty...)
	disputes, _ := openDisputes(m)
	return disputes
}

func openDisputes(m *memory.Memory) ([]Dispute, error) {
	state, err := conflict.Load(m)
	if err != nil {
		return []Dispute{}, err
	}
	for i, c := range state.Open {
		if onDisk, unreadable := storeFile(m, c.Path); unreadable == nil { // else as it was committed
			if state.Open[i].Mine, err = mineNow(m, c, onDisk); err != nil {
				return []Dispute{}, err
			}
		}
	}
	return describeConflicts(m, state)
}

func describeConflicts(m *memory.Memory, state conflict.State) (disputes []Dispute, err error) {
	disputes = []Dispute{}
	for _, c := range state.Open {
		d := Dispute{Path: c.Path, Persona: c.Persona, Reason: c.Reason(), Clashes: []Clash{}}
		if d.Mine, err = describeSide(m, state.Mine, c, c.Mine); err != nil {
			return disputes, err
		}
		if d.Theirs, err = describeSide(m, state.Theirs, c, c.Theirs); err != nil {
			return disputes, err
		}
		if !c.Persona && c.Mine.IsFile() && c.Theirs.IsFile() {
			base, mine, theirs, err := m.Objects.Texts(c.Sides)
			if err != nil {
				return disputes, err
			}
			for _, clash := range merge.Files(c.Path, base, mine, theirs).Clashes {
				d.Clashes = append(d.Clashes, Clash{clash.Line, clash.Reason, arrival.WithoutSecrets([]byte(clash.Ours)), arrival.WithoutSecrets([]byte(clash.Theirs))})
			}
		}
		disputes = append(disputes, d)
	}
	return disputes, nil
}

func describeSide(m *memory.Memory, commit string, c conflict.Conflict, version git.Entry) (arrival.Change, error) {
	if version == c.Base {
		return arrival.Change{Path: c.Path, Change: "left alone"}, nil
	}
	described, err := arrival.Describe(m, commit, []git.Change{{Path: c.Path, Old: c.Base, New: version}})
	if err != nil {
		return arrival.Change{}, err
	}
	return described[0], nil
}

func heldChanges(m *memory.Memory) ([]Held, error) {
	held := []Held{}
	refs, err := m.Refs(guard.HeldRefs)
	if err != nil || len(refs) == 0 {
		return held, err
	}
	g, errGuard := guard.New(m)
	head, errHead := m.Head()
	if err := cmp.Or(errGuard, errHead); err != nil {
		return held, err
	}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		in, err := g.Pull(guard.Pull{Head: head, Tip: refs[ref], Aside: true})
		if err != nil {
			return held, err
		}
		for _, hold := range in.Holds {
			shown := hold.Change
			if g.IsPrivate(hold.Path) {
				shown.Old.Mode, shown.New.Mode = git.ModeSubmodule, git.ModeSubmodule // its text is not for printing
			}
			described, err := arrival.Describe(m, in.Tip, []git.Change{shown})
			if err != nil {
				return held, err
			}
			held = append(held, Held{described[0], strings.TrimPrefix(ref, guard.HeldRefs), hold.Reason, in.Tip, hold.Unreadable})
		}
	}
	return held, nil
}
