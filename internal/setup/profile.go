package setup

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// takeProfile gives a harness's home the rules of its profile, whichever harness was named.
func (s *Setup) takeProfile() error {
	profile := harness.ProfileAt(s.Dir)
	if recorded := harness.Recorded(filepath.Join(s.Dir, ".git")); recorded.IsProfile() {
		s.keeper = recorded
		return nil
	} else if profile == nil {
		return nil
	}
	whole, err := syncsWholeHome(s.Dir, profile)
	if err == nil && !whole {
		s.keeper = profile
	}
	return err
}

// syncsWholeHome recognises a home that became a memory before there were profiles. It
// stays as it is, since its other devices go on sending files that a profile refuses.
func syncsWholeHome(home string, profile *harness.Harness) (bool, error) {
	if !files.Has(filepath.Join(home, ".git")) {
		return false, nil
	}
	m, err := memory.OpenAnyRepo(home)
	if err != nil {
		return false, nil // the command itself reports a repo that cannot be opened
	}
	defer m.Close()
	if head, err := m.Head(); err != nil || head == "" || !files.Same(m.Root, home) {
		return false, err
	}
	guarded, errGuarded := m.IsGuarded()
	tracked, errTracked := m.Files(git.Tracked)
	return m.Keeper() != nil || guarded && slices.ContainsFunc(tracked, profile.Never().IsPrivate), cmp.Or(errGuarded, errTracked)
}

// meansProfile reports whether a command that names the harness was typed in its
// profile: at the top of the home, or in a folder of the allow-list.
func (s Setup) meansProfile() (home string, ok bool) {
	for home = s.Dir; home != filepath.Dir(home); home = filepath.Dir(home) {
		if profile := harness.ProfileAt(home); profile != nil && profile.Name == s.keeper.Name {
			within, _ := filepath.Rel(home, s.Dir)
			return home, within == "." || memory.IsWithin(filepath.ToSlash(within), profile.Places())
		}
	}
	return "", false
}

// homeCautions says what an owner would not expect of a memory in a harness's home.
func homeCautions(m *memory.Memory) ([]string, error) {
	if !m.Keeper().IsProfile() {
		if profile := harness.ProfileAt(m.Root); profile != nil {
			return []string{"this memory is all of " + profile.Title + "'s home, so settings and transcripts may sync too; to sync only " +
				strings.Join(profile.Places(), ", ") + ": move .git and .memory out of " + m.Root + ", and run git memory init there with a new remote"}, nil
		}
		return nil, nil
	}
	links, err := m.IgnoredLinks()
	if len(links) == 0 {
		return nil, err
	}
	const mostListed = 5
	return []string{"links to elsewhere stay on this device, with what they lead to: " + strings.Join(term.Abridge(links, mostListed), ", ") +
		"; to sync one, put the files in its place"}, err
}
