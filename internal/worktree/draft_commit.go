package worktree

import (
	"errors"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// Commit writes the files and commits them. If that fails, as when a hook says
// no, every file is as it was before.
func (d *Draft) Commit(subject string, trailers ...memory.Trailer) error {
	if len(d.edits) == 0 {
		return nil
	}
	if len(d.Paths()) > 0 {
		if err := d.m.RequireSettled(); err != nil {
			return err
		}
	}
	head, err := d.m.Head()
	if err != nil {
		return err
	}
	j := draftJournal{Version: draftVersion, Head: head, Edits: d.edits}
	if err := j.save(d.m); err != nil {
		return err
	}
	if err = d.write(); err == nil {
		err = d.commit(head, subject, trailers)
	}
	if err != nil {
		if undoErr := j.takeBack(d.m); undoErr != nil {
			return errors.Join(err, undoErr) // the journal stays, for the next write
		}
	}
	d.edits, d.read = nil, map[string]state{}
	return errors.Join(err, dropJournal(d.m))
}

func (d *Draft) write() error {
	for _, e := range d.edits {
		// An editor or an agent's own file tool takes no lock.
		if now, err := load(d.m, e.Path); err != nil {
			return err
		} else if !now.equal(e.Before) {
			return fault.Unexpected("changed_meanwhile", "another program changed "+e.Path+" during this write").
				Reassure("its change was kept, and this one was not made").Hint("run this again")
		}
		if err := store(d.m, e.Path, e.After); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) commit(head, subject string, trailers []memory.Trailer) error {
	paths := d.Paths()
	for _, e := range d.edits {
		if e.After.Exists {
			continue
		}
		// Git refuses to commit the deletion of a file that it never had.
		if committed, err := d.m.Objects.Lookup(head, e.Path); err != nil {
			return err
		} else if !committed.Exists() {
			paths = slices.DeleteFunc(paths, func(path string) bool { return path == e.Path })
		}
	}
	if len(paths) == 0 {
		return nil
	}
	err := d.m.CommitPaths(paths, subject, trailers...)
	if git.ExitCode(err) != 1 {
		return err
	}
	if d.matchesHead(paths) {
		return nil // the write only took back an edit that was never committed
	}
	return fault.Refused("commit_refused", "a git hook refused the commit: "+git.Stderr(err)).Reassure("nothing was changed")
}

func (d *Draft) matchesHead(paths []string) bool {
	args := []string{"diff-index", "--cached", "--quiet", "HEAD", "--"}
	for _, path := range paths {
		args = append(args, git.Literal(path))
	}
	return d.m.Git(args...).Run() == nil
}
