package rollback

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// Kept is a file or a folder that a rollback leaves as it is.
type Kept struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func printable(path string) string { return secrets.Printable(path) }

func steersGuards(file string) bool {
	return file == policy.File || strings.HasPrefix(file, policy.AllowDir) || slices.Contains([]string{memory.IgnoreFile, ".gitattributes"}, strings.ToLower(path.Base(file)))
}

// checkNamedFile refuses the files that do not go back even when they are named.
func (p *plan) checkNamedFile() error {
	if root, isDynamic := layout.RootOf(p.place); isDynamic {
		return fault.Usage("dynamic_unit", p.place+" belongs to dynamic memory, whose log would overrule the old file").Reassure("nothing was changed").
			Hint("git show "+term.ShellQuote(p.target[:7]+":"+p.place), "git memory dynamic --root "+term.ShellQuote(root)+" update ID --file PATCH")
	}
	if p.guard.IsPrivate(p.place) {
		return fault.Refused("private_path", p.place+" is private, so it cannot be committed").Reassure("nothing was changed")
	}
	return nil
}

// spare takes out of the plan all that is not the memory's notes and their files.
func (p *plan) spare() error {
	ignored, err := p.ignoredSince()
	if err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(p.wanted)) {
		_, isIgnored := slices.BinarySearch(ignored, file)
		kept, err := p.whyKept(git.Change{Path: file, Old: p.present[file], New: p.wanted[file]}, isIgnored)
		if err != nil {
			return err
		}
		if kept.Path == "" {
			continue
		}
		differs := p.present[file] != p.wanted[file]
		delete(p.wanted, file)
		if kept.Path = printable(kept.Path); differs && kept.Reason != "" && (len(p.kept) == 0 || p.kept[len(p.kept)-1] != kept) {
			p.kept = append(p.kept, kept)
		}
	}
	return nil
}

// ignoredSince lists, sorted, the files that would come back although git ignores them. One that was
// committed in spite of such a rule does come back, unless this device has a file of its own there.
func (p *plan) ignoredSince() ([]string, error) {
	var returning []string
	for file, wanted := range p.wanted {
		if wanted.Exists() && !p.committed[file].Exists() && !p.isFile {
			returning = append(returning, file)
		}
	}
	ignored, err := p.m.MatchIgnored(returning)
	if err != nil || len(ignored) == 0 {
		return nil, err
	}
	tree, errTree := p.m.Diff("", p.target)
	ignoredThen, errThen := p.m.IgnoredBy(git.Versions(tree, git.After), ignored)
	slices.Sort(ignored)
	return slices.DeleteFunc(ignored, func(file string) bool {
		_, always := slices.BinarySearch(ignoredThen, file)
		return always && !files.Has(p.m.Path(file))
	}), cmp.Or(errTree, errThen)
}

// whyKept is zero for a file that goes back. It gives no reason for one that is not worth a word.
func (p *plan) whyKept(edit git.Change, isIgnored bool) (Kept, error) {
	file := edit.Path
	switch root, isDynamic := layout.RootOf(file); {
	case edit.Old.Mode == git.ModeSubmodule || memory.IsWithin(file, p.nested):
		return Kept{file, "it is a git repo of its own, or lies in one"}, nil
	case file == p.place:
	case p.guard.IsPrivate(file):
		return Kept{file, "it is private"}, nil
	case p.guard.Local.Has(file), isIgnored:
		return Kept{p.guard.Local.Top(file), "it is ignored"}, nil
	case isDynamic:
		return Kept{path.Join(root, layout.Store) + "/", "dynamic memory goes back by its own update"}, nil
	case steersGuards(file):
		return Kept{file, "it steers the guards, so it goes back only when it is named"}, nil
	case memory.IsOurs(file):
		return Kept{Path: file}, nil
	}
	hazard, err := p.guard.Hazard(edit)
	if hazard == "" {
		return Kept{}, err
	}
	return Kept{file, "in that version, " + hazard}, err
}
