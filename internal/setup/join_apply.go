package setup

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/policy"
)

// install guards the folder and points it at the memory's branch.
func (j *joiner) install() error {
	j.installed = true
	if j.sparePolicy {
		if err := j.Place(map[string]git.Entry{policy.File: {}}); err != nil {
			return err
		}
		j.ForgetPolicy()
	}
	if err := j.guard(j.Memory); err != nil {
		return err
	}
	if _, _, err := j.AdoptIgnored(j.incoming.Changes); err != nil {
		return err
	}
	up, err := j.Upstream()
	if err != nil {
		return err
	}
	if up.Branch = j.branch; j.URL == "" {
		return syncer.RenameBranch(j.Memory, &up)
	}
	j.NoteContact(up.URL)
	_, err = syncer.Follow(j.Memory, up, j.incoming.Tip)
	return err
}

func (j *joiner) merge() error {
	if err := j.install(); err != nil {
		return err
	}
	if _, _, _, err := syncer.CommitAll(j.Memory, j.Yes); err != nil {
		return err
	}
	// Accept the persona files that were here before the fetch. The remote may have the same
	// ones, such as a harness's templates, and that must not put them up for review.
	if _, err := j.UpdatePersona(persona.Update{Accept: func(change persona.Unreviewed) bool {
		return !slices.ContainsFunc(j.awaited, func(awaited persona.Unreviewed) bool { return awaited.Path == change.Path })
	}}); err != nil {
		return err
	}
	before, err := j.Head()
	if err != nil || j.incoming.Base == j.incoming.Tip {
		return err
	}
	if j.incoming.Deletion != nil {
		return j.incoming.Deletion
	}
	changes, err := syncer.MergeIn(j.Memory, before, j.incoming, memory.Origin+"/"+j.branch, &j.result.Report)
	if err != nil {
		return err
	}
	if err := j.acceptFirstPolicy(changes); err != nil {
		return err
	}
	return j.record(syncer.Step{Before: before}, changes)
}

func (j *joiner) replace() error {
	if err := j.install(); err != nil {
		return err
	}
	g, errGuard := guard.New(j.Memory)
	tree, errTree := j.Diff("", j.incoming.Tip)
	if err := cmp.Or(errGuard, errTree); err != nil {
		return err
	}
	// Even a file that git ignores here is saved before the remote's replaces it.
	inTheWay := slices.DeleteFunc(git.Paths(tree), func(path string) bool {
		info, err := os.Lstat(j.Path(path))
		return err != nil || info.IsDir() && files.Has(filepath.Join(j.Path(path), ".git")) || g.IsPrivate(path) || j.IsBehindLink(path)
	})
	backup, err := j.Backup("join", inTheWay...)
	if err != nil {
		return err
	}
	edits, err := j.losses(g, backup.Commit)
	if err != nil {
		return err
	}
	if j.head == "" && len(j.result.Replaced) == 0 {
		err = j.UpdateRefs(git.RefUpdate{Ref: backup.Ref, From: backup.Commit}) // there was nothing to save
	} else {
		j.result.Backup = backup.Ref
	}
	if err != nil {
		return err
	}
	if err := syncer.Move(j.Memory, edits, func() error { return j.SetHead(j.head, j.incoming.Tip) }); err != nil {
		return err
	}
	if err := j.result.KeepIgnored(j.Memory, edits); err != nil {
		return err
	}
	if err := j.acceptPersona(tree); err != nil {
		return err
	}
	return j.record(syncer.Step{Before: j.head, Folder: backup.Commit}, tree)
}

// acceptFirstPolicy spares the owner the review of a new policy that is word for word what init writes.
func (j *joiner) acceptFirstPolicy(changes []git.Change) error {
	text, _ := os.ReadFile(j.Path(policy.File))
	if string(text) != j.firstPolicy() || !slices.ContainsFunc(changes, func(c git.Change) bool { return c.Path == policy.File && !c.Old.Exists() }) {
		return nil
	}
	return j.AcceptPersona([]string{policy.File})
}

// acceptPersona takes a memory that the owner asked for, persona and all.
func (j *joiner) acceptPersona(tree []git.Change) error {
	if j.Unasked {
		return j.acceptFirstPolicy(tree)
	}
	if err := j.Persona().AcceptAll(j.incoming.Tip); err != nil {
		return err
	}
	j.ForgetPolicy()
	rules, err := j.Policy()
	if err != nil {
		return err
	}
	arrived, err := j.Persona().Filter(rules, tree)
	local, errLocal := j.Local()
	j.result.PersonaFiles = slices.DeleteFunc(git.Paths(arrived), local.IsIgnored)
	return cmp.Or(err, errLocal)
}

// losses lists what taking the remote's tree does to the folder. Private and local files stay as they are.
func (j *joiner) losses(g *guard.Guard, folder string) ([]git.Change, error) {
	changes, err := j.Diff(folder, j.incoming.Tip)
	changes = slices.DeleteFunc(changes, func(change git.Change) bool {
		return change.Old.Mode == git.ModeSubmodule || (g.IsPrivate(change.Path) || g.Local.Has(change.Path)) && files.Has(j.Path(change.Path))
	})
	j.result.Replaced = syncer.FileChanges(slices.DeleteFunc(slices.Clone(changes), func(change git.Change) bool { return !change.Old.Exists() }))
	return changes, err
}

func (j *joiner) record(done syncer.Step, changes []git.Change) (err error) {
	done.Name, done.Theirs = "join", j.incoming.Tip
	if done.After, err = j.Head(); err != nil {
		return err
	}
	return errors.Join(done.Save(j.Memory), j.result.Record(j.Memory, done.Before, done.Theirs, changes))
}
