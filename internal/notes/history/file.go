package history

import (
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// OfFile returns a file's versions, newest first, and goes on with those from before it was renamed.
func OfFile(m *memory.Memory, path string) ([]Version, error) {
	l := lineage{m: m, versions: []Version{}, listed: map[string]bool{}}
	err := l.add(path, "")
	return l.versions, err
}

type lineage struct {
	m        *memory.Memory
	versions []Version
	listed   map[string]bool
}

// add lists the versions at one path. left is the commit that renamed the file away from there, or "".
func (l *lineage) add(path, left string) error {
	versions, err := changes(l.m, []string{path}, func(rev string) (string, error) {
		file, err := l.m.Objects.Lookup(rev, path)
		return file.ID, err
	})
	if err != nil {
		return err
	}
	renamed := slices.IndexFunc(versions, func(v Version) bool { return v.Rev == left })
	for i, v := range versions {
		// After the rename, the path is another file's. But a device that had not heard of it went on with this one.
		isAnothers := false
		if i < renamed {
			if isAnothers, err = l.m.IsAncestor(left, v.Rev); err != nil {
				return err
			}
		}
		if isAnothers || l.listed[v.Rev] {
			continue
		}
		v.Path, l.listed[v.Rev] = path, true
		if err := l.noteRename(&v); err != nil {
			return err
		}
		if l.versions = append(l.versions, v); v.RenamedFrom != "" {
			if err := l.add(v.RenamedFrom, v.Rev); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lineage) noteRename(v *Version) error {
	if len(v.commit.Parents) == 0 || !v.isNew && !v.Deleted {
		return nil
	}
	renames, err := l.m.Renames(git.Step{From: v.commit.Parents[0], To: v.Rev})
	for _, rename := range renames {
		switch v.Path {
		case rename.To:
			v.RenamedFrom = rename.From
		case rename.From:
			v.RenamedTo = rename.To
		}
	}
	return err
}
