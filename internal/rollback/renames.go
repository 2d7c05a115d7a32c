package rollback

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// followRenames gives a file that has moved into the place its old text under today's name. Removing
// it as new would lose it, since its old name is not brought back.
func (p *plan) followRenames() error {
	if p.place == "." {
		return nil
	}
	var added []string
	for path, wanted := range p.wanted {
		if !wanted.Exists() && p.covers(path) {
			added = append(added, path)
		}
	}
	former, err := p.m.FormerNames(p.target, p.head, added)
	if err != nil {
		return err
	}
	maps.DeleteFunc(former, func(_, name string) bool { return p.covers(name) })
	existed, err := p.m.Objects.HasFolder(p.target, p.place)
	if err == nil && !existed && !p.isFile {
		err = p.addFormerFolder(former)
	}
	for path, name := range former {
		errAdd := p.add(path)
		version, errLookup := p.m.Objects.Lookup(p.target, name)
		p.wanted[path], p.oldNames[path], existed = version, name, existed || version.Exists()
		err = cmp.Or(err, errAdd, errLookup)
	}
	if err == nil && !existed && !p.wanted[p.place].Exists() {
		return notebook.Absent(p.place, p.target).Hint(p.versions(p.isFolder()))
	}
	return err
}

// addFormerFolder adds the files that a folder lost, if it was renamed as a whole.
func (p *plan) addFormerFolder(former map[string]string) error {
	names := slices.Collect(maps.Values(former))
	for _, path := range slices.Sorted(maps.Keys(former)) {
		folder, sameBelow := strings.CutSuffix(former[path], strings.TrimPrefix(path, p.place))
		if !sameBelow {
			continue
		}
		if stillThere, err := p.m.Objects.HasFolder(p.head, folder); err != nil || stillThere {
			return err
		}
		for _, change := range p.lostFrom(folder) {
			today := p.place + strings.TrimPrefix(change.Path, folder)
			if p.lost = append(p.lost, today); former[today] == "" && p.covers(today) && !slices.Contains(names, change.Path) {
				former[today] = change.Path
			}
		}
		break
	}
	return nil
}

func (p *plan) lostFrom(folder string) []git.Change {
	return slices.DeleteFunc(slices.Clone(p.since), func(change git.Change) bool {
		return change.Old.Exists() || !memory.IsWithin(change.Path, []string{folder})
	})
}
