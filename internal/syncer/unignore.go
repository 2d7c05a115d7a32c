package syncer

import (
	"cmp"
	"maps"
	"os"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

func (r *IgnoreResult) unignore(m *memory.Memory) error {
	local, err := r.release(m)
	if err != nil {
		return err
	}
	return r.warnOfUnsynced(m, local, r.Paths)
}

// release returns what is local afterwards.
func (r *IgnoreResult) release(m *memory.Memory) (local memory.Local, err error) {
	if local, err = m.Local(); err != nil {
		return local, err
	}
	for _, folder := range local.Ignored {
		if !memory.IsWithin(folder, r.Paths) && slices.ContainsFunc(r.Paths, func(path string) bool { return memory.IsWithin(path, []string{folder}) }) {
			return local, fault.Usage("bad_path", "all of "+folder+" is ignored, so no part of it can sync alone").Reassure("nothing was changed").
				Hint("git memory ignore --undo " + term.PathArgument(folder))
		}
	}
	if err := m.Unignore(r.Paths); err != nil {
		return local, err
	}
	if local, err = m.Local(); err != nil {
		return local, err
	}
	return local, r.catchUp(m, local)
}

func (r *IgnoreResult) warnOfUnsynced(m *memory.Memory, local memory.Local, paths []string) error {
	ruledOut, err := m.MatchIgnored(paths)
	for _, path := range paths {
		switch info, absent := os.Lstat(m.Path(path)); {
		case absent != nil:
			r.warn("there is no " + path + " on this device: check the name")
		case local.Has(path) || info.IsDir() && local.Has(path+"/"):
			r.warn(path + " still stays on this device; to sync it, take it out with a ! pattern under [local] in " + policy.File)
		case slices.Contains(ruledOut, path):
			r.warn(path + " still stays on this device; to see the rule that keeps it: git check-ignore -v " + term.PathArgument(path))
		}
	}
	return err
}

// catchUp merges into this device's copies what the repo got while they were
// passed over. Committed as they are, they would take that back.
func (r *IgnoreResult) catchUp(m *memory.Memory, local memory.Local) error {
	bases, err := m.LocalBases()
	if err != nil {
		return err
	}
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(bases)), func(path string) bool { return !memory.IsWithin(path, r.Paths) || local.Has(path) })
	if len(paths) == 0 {
		return nil
	}
	backup, err := m.Backup("ignore")
	if err != nil {
		return err
	}
	r.Backup = backup.Ref
	var edits []git.Change
	for _, path := range paths {
		switch edit, merges, err := catchUpOn(m, path, bases[path]); {
		case err != nil:
			return err
		case !merges:
			r.warn("this device's " + path + " does not merge with what another sent meanwhile, and replaces that at the next sync; " +
				"to take the other's: git restore -- " + term.ShellQuote(path))
		case edit.New != edit.Old:
			edits = append(edits, edit)
		}
		delete(bases, path)
	}
	return Move(m, edits, func() error { return m.SetLocalBases(bases) })
}

func catchUpOn(m *memory.Memory, path string, base git.Entry) (edit git.Change, merges bool, err error) {
	committed, errCommitted := m.Objects.Lookup("HEAD", path)
	own, errOwn := storeFile(m, path)
	if err := cmp.Or(errCommitted, errOwn); err != nil || !own.IsFile() || !committed.IsFile() || committed == base || committed.ID == own.ID {
		return edit, true, err
	}
	merged, err := m.MergeVersions(path, git.Sides{Base: base, Mine: own, Theirs: committed})
	if err != nil || merged.Stop != "" || merged.MineLost || merged.TheirsLost {
		return edit, false, err
	}
	edit = git.Change{Path: path, Old: own, New: committed}
	edit.New.ID, err = m.WriteBlob(merged.Text)
	return edit, true, err
}

// releaseLinks lets the files sync that now stand where links did.
func (s *syncer) releaseLinks(paths []string) (Folder, error) {
	released := IgnoreResult{Paths: paths}
	local, err := released.release(s.Memory)
	if err != nil {
		return Folder{}, err
	}
	present := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !files.Has(s.Path(path)) })
	if err := released.warnOfUnsynced(s.Memory, local, present); err != nil {
		return Folder{}, err
	}
	for _, path := range present {
		s.warn(path + " is no longer a link, so it syncs from now on")
	}
	s.warn(released.Warnings...)
	if err := s.ForgetLinks(paths); err != nil {
		return Folder{}, err
	}
	return ReadFolder(s.Memory)
}
