package harness

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/policy"
)

// A profile is what a harness loads from its home into every project. It is an
// allow-list, because each release of a harness puts new state beside it.
type profile struct {
	persona, notes []string // files, and folders with a slash at the end
	except         []string // gitignore-style patterns of what lies in those, and is not the owner's text; no slash at the end, so that links match too
	ceilings       []policy.Ceiling
}

// ownSkills come with git-memory, so each device has those of its own version.
func ownSkills() []string { return []string{"/skills/memory-sync", "/skills/memory"} }

// ownSkillRecord lies in each skill that git-memory installed.
const ownSkillRecord = ".git-memory.json"

func (p profile) places() []string { return slices.Concat(p.persona, p.notes) }

// ProfileFolder is the harness's home, even one that does not exist yet, if the
// harness has a profile apart from its memories. Otherwise it is "".
func (h *Harness) ProfileFolder() string {
	if len(h.profile.places()) == 0 || h.isMemoryFolder(h.home()) {
		return ""
	}
	return h.home()
}

func (h *Harness) isMemoryFolder(dir string) bool {
	chosen, _ := h.chosenFolder() // Locate reports a broken setting
	return files.Same(chosen, dir)
}

// HasProfile reports whether the home holds a file that its profile would sync.
func (h *Harness) HasProfile() bool {
	home := h.ProfileFolder()
	if home == "" {
		return false
	}
	rules, found := policy.Default().Stricter(h.asProfile().Never()), false
	for _, place := range h.profile.places() {
		place = strings.Trim(place, "/")
		if info, err := os.Lstat(filepath.Join(home, place)); err != nil || info.Mode()&fs.ModeSymlink != 0 {
			continue
		}
		_ = fs.WalkDir(os.DirFS(home), place, func(path string, entry fs.DirEntry, err error) error {
			if found = found || err == nil && entry.Type().IsRegular() && !rules.IsPrivate(path) && !rules.IsLocal(path); found {
				return fs.SkipAll
			}
			if err == nil && entry.IsDir() && files.Has(filepath.Join(home, path, ".git")) {
				return fs.SkipDir
			}
			return nil
		})
	}
	return found
}

// ProfileAt returns the harness whose home is dir, with the rules of its profile
// in place of those of its memories, or nil.
func ProfileAt(dir string) *Harness {
	for _, h := range All() {
		homes := h.installedHomes()
		for _, place := range h.homes { // a variable may name another, and the usual one still has credentials
			homes = append(homes, h.expand(place))
		}
		isHome := slices.ContainsFunc(homes, func(home string) bool { return home == dir || files.Same(home, dir) })
		if isHome && len(h.profile.places()) > 0 && !h.isMemoryFolder(dir) {
			return h.asProfile()
		}
	}
	return nil
}

func (h *Harness) asProfile() *Harness {
	p := *h
	p.isProfile, p.only, p.persona, p.ceilings = true, h.profile.places(), h.profile.persona, h.profile.ceilings
	p.never = slices.Concat(h.profile.except, ownSkills())
	p.RewritesHooks, p.NeedsCleanTree, p.OwnRemote = false, false, ""
	return &p
}

// IsProfile reports whether these are the rules of the harness's home. It is false for nil.
func (h *Harness) IsProfile() bool { return h != nil && h.isProfile }

// Places lists the files and folders of the profile, as slash paths from the home.
func (h *Harness) Places() []string {
	places := h.profile.places()
	for i, place := range places {
		places[i] = strings.Trim(place, "/")
	}
	return places
}

// Installed returns a test for the files of the profile in home that a program put there, and not the owner.
func (h *Harness) Installed(home string) func(path string) bool {
	patterns := slices.Clone(h.profile.except)
	for _, skill := range ownSkills() {
		if files.Has(filepath.Join(home, skill, ownSkillRecord)) {
			patterns = append(patterns, skill)
		}
	}
	return policy.Keeping(patterns).IsPrivate
}
