package rollback

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/fault"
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
	for _, file := range slices.Sorted(maps.Keys(p.wanted)) {
		edit := git.Change{Path: file, Old: p.present[file], New: p.wanted[file]}
		kept, err := p.whyKept(edit)
		if err != nil {
			return err
		}
		if kept.Reason != "" || memory.IsOurs(file) && file != p.place { // our own records stay too, and are not worth a word
			delete(p.wanted, file)
		}
		if kept.Reason == "" || edit.Old == edit.New {
			continue
		}
		if kept.Path = secrets.Printable(kept.Path); len(p.kept) == 0 || p.kept[len(p.kept)-1] != kept {
			p.kept = append(p.kept, kept)
		}
	}
	return nil
}

// whyKept is zero for a file that nothing keeps from going back.
func (p *plan) whyKept(edit git.Change) (Kept, error) {
	file := edit.Path
	switch root, isDynamic := layout.RootOf(file); {
	case edit.Old.Mode == git.ModeSubmodule || memory.IsWithin(file, p.nested):
		return Kept{file, "it is a git repo of its own, or lies in one"}, nil
	case file == p.place:
	case p.guard.IsPrivate(file):
		return Kept{file, "it is private"}, nil
	case p.ignored[file]:
		return Kept{p.guard.Local.Top(file), "it is ignored"}, nil
	case p.wasIgnored[p.oldName(file)]:
		return Kept{file, "it was ignored then"}, nil
	case isDynamic:
		return Kept{path.Join(root, layout.Store) + "/", "dynamic memory goes back by its own update"}, nil
	case steersGuards(file):
		return Kept{file, "it steers the guards, so it goes back only when it is named"}, nil
	}
	hazard, err := p.guard.Hazard(edit)
	if hazard == "" {
		return Kept{}, err
	}
	return Kept{file, "in that version, " + hazard}, err
}
