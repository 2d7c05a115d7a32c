package memory

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory/persona"
)

// Persona is the record of the persona changes that the owner has seen.
func (m *Memory) Persona() persona.Ledger {
	return persona.Ledger{Repo: m.Repo, MadeElsewhere: m.madeElsewhere}
}

// madeElsewhere goes by a commit's own claim, so it can only add to what the owner is shown.
func (m *Memory) madeElsewhere(commit git.Object) (bool, error) {
	bot, errBot := m.Bot()
	device, errDevice := m.Device()
	namesAnother := slices.ContainsFunc(devicesOf(commit), func(name string) bool { return name != device })
	author, _, _ := strings.Cut(commit.Header("author"), " <")
	return asGitRecords(author) != asGitRecords(bot.Name) || namesAnother, cmp.Or(errBot, errDevice)
}

// Unreviewed lists the persona changes in the folder that await the owner.
func (m *Memory) Unreviewed() ([]persona.Unreviewed, error) {
	dirty, err := m.DirtyPaths()
	if err != nil {
		return nil, err
	}
	return m.UpdatePersona(persona.Update{Dirty: dirty, DryRun: true})
}

// UpdatePersona brings the record up to the folder, and lists what still awaits the owner.
func (m *Memory) UpdatePersona(u persona.Update) ([]persona.Unreviewed, error) {
	rules, err := m.Policy()
	if err != nil {
		return nil, err
	}
	if u.Accept != nil {
		defer m.ForgetPolicy()
	}
	return m.Persona().Update(rules, u)
}

// AcceptPersona records that the owner has seen these files as they are in the folder.
func (m *Memory) AcceptPersona(paths []string) error {
	m.ForgetPolicy()
	_, err := m.UpdatePersona(persona.Update{Dirty: paths, Accept: func(change persona.Unreviewed) bool { return slices.Contains(paths, change.Path) }})
	return err
}

type clone struct {
	Expected bool `json:"expected"`
}

var cloneRecord = Record[clone]{"clone.json", 1}

// ExpectClone notes that the first checkout is the memory that the owner asked for.
func (m *Memory) ExpectClone() error { return cloneRecord.Save(m, clone{true}) }

// AcceptClone accepts the first checkout, if a clone made it.
func (m *Memory) AcceptClone(commit string) error {
	if marker, err := cloneRecord.Load(m); err != nil || !marker.Expected {
		return err
	}
	return errors.Join(m.Persona().AcceptAll(commit), cloneRecord.Remove(m))
}
