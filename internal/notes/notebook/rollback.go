package notebook

import (
	"bytes"
	"errors"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

// Restored reports a rollback.
type Restored struct {
	Action string `json:"action"`
	ID     string `json:"id,omitempty"`
	Path   string `json:"path"`
	Rev    string `json:"rev"`
	Text   string `json:"text,omitempty"`
	Backup string `json:"backup,omitempty"` // holds replaced text that was never committed
}

// Rollback restores a file or an entry as the commit rev has it, by a new commit.
func Rollback(m *memory.Memory, name, rev string) (*Restored, error) {
	return write(m, func(w *writer) (*Restored, error) {
		commit, err := history.Resolve(m, rev)
		if err != nil {
			return nil, err
		}
		for _, file := range w.pathsFor(name) {
			if version, err := m.Objects.Lookup(commit, file); err != nil || version.Exists() {
				return w.restoreFile(file, commit)
			}
		}
		past, err := w.History(name)
		if err != nil {
			return nil, err
		}
		if past.trail == nil {
			return w.restoreFile(past.Path, commit)
		}
		e, found, err := past.trail.At(commit)
		switch {
		case err != nil:
			return nil, err
		case !found:
			return nil, absent(name, commit)
		case e.Form == notes.File:
			return w.restoreFile(e.Path, commit)
		}
		return w.restoreEntry(e, name, commit)
	})
}

func absent(name, commit string) error {
	return fault.Usage("not_in_revision", name+" is not in version "+commit[:7]).Reassure("nothing was changed").Hint("git memory history ID|PATH")
}

func (w *writer) restoreEntry(e notes.Entry, name, commit string) (*Restored, error) {
	if err := w.refuseSecrets("", e.Text); err != nil {
		return nil, err
	}
	current, err := w.named(name, e.Scope)
	if err == nil && len(current) == 0 && e.Key != "" {
		current, err = w.named(e.Key, e.Scope)
	}
	if err != nil {
		return nil, err
	}
	var old notes.Entry
	if len(current) == 0 && (!e.Marked || e.Stays) && files.Has(w.Memory.Path(e.Path)) {
		return w.restoreOwnLine(e, commit)
	} else if len(current) > 0 {
		old = current[0]
		e.ID, e.Path, e.Time, e.Device, e.Stays = old.ID, old.Path, old.Time, old.Device, old.Stays
	}
	var outcome Outcome
	err = w.save(e, old, "", &outcome)
	return &Restored{outcome.Action, outcome.ID, outcome.Path, commit, outcome.Text, outcome.Backup}, err
}

// restoreOwnLine puts a line of the owner's back where it stood, and as it was
// written, by merging in the one change that adds it.
func (w *writer) restoreOwnLine(e notes.Entry, commit string) (*Restored, error) {
	then, err := w.checkedOut(e.Path, commit)
	if err != nil {
		return nil, err
	}
	now, _, err := w.draft.Read(e.Path)
	if err != nil {
		return nil, err
	}
	without := notes.Parse(e.Path, then).Remove(e)
	if err := errors.Join(w.draft.Put(e.Path, merge.Favoring(e.Path, without, then, now)), w.unbury(e)); err != nil {
		return nil, err
	}
	_, err = w.commit("Restore "+e.ID, []notes.Entry{e})
	return &Restored{Action: Add, ID: e.ID, Path: e.Path, Rev: commit, Text: w.Redact(e.Text)}, err
}

func (w *writer) unbury(entries ...notes.Entry) error {
	for _, e := range entries {
		for _, tombstone := range notes.Tombstones(w.Memory.Root, e.ID) {
			if err := w.draft.Delete(tombstone); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkedOut returns a file of a commit as a checkout would write it, filters and all.
func (w *writer) checkedOut(file, commit string) ([]byte, error) {
	version, err := w.Memory.Objects.Lookup(commit, file)
	if err != nil {
		return nil, err
	}
	if !version.IsBlob() || version.Mode == git.ModeSymlink {
		return nil, absent(file, commit)
	}
	return w.Memory.AsCheckedOut(file, version)
}

func (w *writer) restoreFile(file, commit string) (*Restored, error) {
	if root, isDynamic := layout.RootOf(file); isDynamic {
		return nil, fault.Usage("dynamic_unit", file+" belongs to dynamic memory, whose log would overrule the old file").Reassure("nothing was changed").
			Hint("git show "+term.ShellQuote(commit[:7]+":"+file), "git memory dynamic --root "+term.ShellQuote(root)+" update ID --file PATCH")
	}
	content, err := w.checkedOut(file, commit)
	if err != nil {
		return nil, err
	}
	if err := w.refuseSecrets(file, string(content)); err != nil {
		return nil, err
	}
	before, existed, err := w.draft.Read(file)
	if err != nil {
		return nil, err
	}
	report := &Restored{Action: Add, Path: file, Rev: commit}
	if existed && bytes.Equal(before, content) {
		report.Action = Noop
		return report, nil
	} else if existed {
		report.Action = Update
		if report.Backup, err = w.backUpEdits(file); err != nil {
			return nil, err
		}
	}
	if err := w.draft.Put(file, content); err != nil {
		return nil, err
	}
	if err := w.unbury(notes.Parse(file, content).Entries...); err != nil {
		return nil, err
	}
	_, err = w.commit("Roll "+file+" back to "+commit[:7], nil)
	return report, err
}

// backUpEdits makes a backup if the file differs from its last commit.
func (w *writer) backUpEdits(file string) (string, error) {
	committed, _ := w.Memory.Objects.Lookup("HEAD", file) // without one, there is a backup
	if unchanged, err := w.Memory.FolderHas(file, committed); err != nil || unchanged {
		return "", err
	}
	backup, err := w.Memory.Backup("rollback", file)
	return backup.Ref, err
}
