// Package backups lists the backups of a memory, and drops them. It prints nothing.
package backups

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
)

// A Backup is the folder as it was before one step.
type Backup struct {
	Name string    `json:"name"`
	Ref  string    `json:"ref"`
	Time time.Time `json:"time,omitzero"`
	// Before is the step, such as join or undo.
	Before string `json:"before"`
	// Files have been added, changed or deleted since.
	Files []syncer.FileChange `json:"files"`
	// Lost are the files of which dropping the backup loses a version. They are looked for only then.
	Lost []string `json:"lost,omitempty"`

	// refs are its own, and those that scrub keeps beside it for other branches and tags.
	refs map[string]string
}

// Result is the answer of the command.
type Result struct {
	// Backups are, newest first, all there are, or those to drop.
	Backups []Backup `json:"backups"`
	Dropped bool     `json:"dropped"`
}

// List compares each backup with the folder.
func List(m *memory.Memory) (*Result, error) {
	all, err := read(m)
	if err != nil || len(all) == 0 {
		return &Result{Backups: all}, err
	}
	_, err = compare(m, all)
	return &Result{Backups: all}, err
}

func read(m *memory.Memory) ([]Backup, error) {
	refs, err := m.Refs(memory.BackupRefs)
	all := []Backup{}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		if last := len(all) - 1; last >= 0 && strings.HasPrefix(ref, all[last].Ref+"-") {
			all[last].refs[ref] = refs[ref]
			continue
		}
		stored := memory.Backup{Ref: ref}
		b := Backup{Name: stored.Name(), Ref: ref, refs: map[string]string{ref: refs[ref]}}
		b.Time, b.Before = stored.Origin()
		all = append(all, b)
	}
	slices.Reverse(all)
	return all, err
}

// compare fills in Files, and returns the folder's tree.
func compare(m *memory.Memory, backups []Backup) (folder string, err error) {
	head, err := m.Head()
	if err != nil {
		return "", err
	}
	if folder, err = m.SnapshotTree(head, nil); err != nil {
		return "", err
	}
	for i, b := range backups {
		changes, errDiff := m.Diff(b.refs[b.Ref], folder)
		backups[i].Files, err = syncer.FileChanges(changes), cmp.Or(err, errDiff)
		for j, change := range changes {
			backups[i].Files[j].Path = secrets.Printable(change.Path)
		}
	}
	return folder, err
}
