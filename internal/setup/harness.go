package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// locate decides which folder is the memory, and which harness keeps it. A
// harness's folder gets its protection even when nobody named the harness.
func (s *Setup) locate(command string) (err error) {
	if s.Harness == "" {
		if s.keeper = harness.Recorded(filepath.Join(s.Dir, ".git")); s.keeper == nil {
			s.keeper = harness.Owning(s.Dir)
		}
		return cmp.Or(harness.Unfit(s.Dir), s.takeProfile())
	}
	if s.keeper, err = harness.Named(s.Harness); err != nil {
		return err
	}
	if s.DirGiven {
		err = s.keeper.Misplaced(s.Dir)
	} else {
		s.Dir, err = s.meantFolder(strings.TrimSpace(command + " " + s.quotedURL() + s.botFlag()))
	}
	if err != nil {
		return err
	}
	return cmp.Or(harness.Unfit(s.Dir), s.takeProfile())
}

// meantFolder asks before it takes over a memory that the owner may not have meant.
func (s Setup) meantFolder(command string) (string, error) {
	if home, ok := s.meansProfile(); ok {
		return home, nil
	}
	// A profile encloses the harness's memories, and stands for none of them.
	if root, _ := guardedAround(s.Dir); root != "" && !harness.Recorded(filepath.Join(root, ".git")).IsProfile() {
		others := s.keeper.Elsewhere(root)
		if len(others) == 0 {
			return root, nil
		}
		stop := fault.Decide("several_memories", "this folder is a memory already, and "+s.keeper.Title+" keeps another, so the owner has to pick one")
		for _, folder := range append(others, root) {
			stop = stop.Hint(s.keeper.CommandIn(folder, command))
		}
		return "", stop.Reassure("nothing was changed")
	}
	folder, err := s.keeper.Locate(s.Dir, command)
	if err != nil || s.URL == "" || s.keeper.Holds(folder, s.Dir) {
		return folder, err
	}
	if root, url := guardedAround(folder); files.Same(root, folder) && url != "" && !remote.Same(remote.Plain(url), s.URL) {
		return "", fault.Decide("harness_remote", s.keeper.Title+"'s memory at "+folder+" syncs with "+remote.Shown(url)+", and a new origin would end that").
			Reassure("nothing was changed").
			Hint(s.keeper.CommandIn(folder, command)+"  # if the owner wants to move that memory", s.keeper.CommandIn("FOLDER", command)+"  # for another one")
	}
	return folder, nil
}

func (s Setup) quotedURL() string {
	if s.URL == "" {
		return ""
	}
	return term.ShellQuote(remote.Shown(s.URL))
}

func (s Setup) botFlag() string {
	if s.Bot == "" {
		return ""
	}
	return " --bot " + term.ShellQuote(s.Bot)
}

// guardedAround returns the top and the remote of the memory that holds dir, or "".
func guardedAround(dir string) (root, url string) {
	m, err := memory.Open(dir)
	if err != nil {
		return "", ""
	}
	defer m.Close()
	up, _ := m.Upstream() // the command itself reports a broken configuration
	return m.Root, up.URL
}

// makeFolder makes a harness's memory folder on a device that has none yet. undo
// removes the folders that it made, if they are still empty.
func makeFolder(dir string) (undo func(), err error) {
	var made []string
	for missing := dir; !files.Has(missing); missing = filepath.Dir(missing) {
		made = append(made, missing)
	}
	return func() {
		for _, folder := range made {
			_ = os.Remove(folder)
		}
	}, os.MkdirAll(dir, 0o700)
}

// protectHarness hides the harness's private files. It has to run before anything is added to git.
func (s Setup) protectHarness(m *memory.Memory) error {
	if s.keeper == nil {
		return nil
	}
	config, err := m.Config()
	if err != nil {
		return err
	}
	inFolder := "git -C " + term.ShellQuote(m.Root)
	if origin := config.Get("remote." + memory.Origin + ".url"); s.URL != "" && s.keeper.OwnRemote != "" &&
		strings.Contains(origin, s.keeper.OwnRemote) && !remote.Same(remote.Plain(origin), s.URL) {
		return fault.Decide("harness_remote", s.keeper.Title+" syncs this memory with "+remote.Shown(origin)+", and a new origin would end that").
			Reassure("nothing was changed").
			Hint(inFolder+" memory init  # guards the memory, and keeps that remote",
				inFolder+" remote rename origin "+s.keeper.Name+"  # if the owner wants to move; then run this again")
	}
	tracked, err := m.Files(git.Tracked)
	if err != nil {
		return err
	}
	never := s.keeper.Never()
	if tracked = slices.DeleteFunc(tracked, func(path string) bool { return !never.IsPrivate(path) }); len(tracked) > 0 {
		return s.tracksPrivate("this repo", tracked).Hint(inFolder + " rm --cached -- " + term.ShellQuote(tracked[0]) + "  # the file stays on disk")
	}
	m.ForgetPolicy()
	return s.keeper.Record(m.CommonDir)
}

func (s Setup) tracksPrivate(who string, paths []string) *fault.Error {
	const mostListed = 12
	return fault.Refused("private_path", who+" tracks "+term.Count(len(paths), "file")+" that "+s.keeper.Title+" keeps for one device alone").
		Detail(term.Abridge(paths, mostListed)...).Reassure("this device's files are untouched")
}

// keepHooksApart makes install choose a hooks folder of our own from the start.
// Its stubs run whatever the harness writes into .git/hooks later.
func (s Setup) keepHooksApart(m *memory.Memory) error {
	if s.keeper == nil || !s.keeper.RewritesHooks {
		return nil
	}
	return os.MkdirAll(filepath.Join(m.CommonDir, "memory-hooks"), 0o755)
}

// firstPolicy is the text of a policy file that nobody has edited yet.
func (s Setup) firstPolicy() string {
	if s.keeper == nil {
		return policy.Template
	}
	return s.keeper.PolicyFile()
}

// offerPolicy writes the policy of the named harness, or of a profile, where the
// memory has none, and says so where it cannot.
func (s Setup) offerPolicy(m *memory.Memory) (warnings []string, err error) {
	if s.Harness == "" && !s.keeper.IsProfile() || s.keeper.NeedsCleanTree {
		return nil, nil
	}
	tree, err := syncer.CommittedFiles(m)
	if err != nil || s.Harness == "" && len(tree) == 0 { // an empty folder can still take the remote's memory as it is
		return nil, err
	}
	tracked, stays := git.Paths(tree), "; its private files stay on this device all the same"
	switch text, err := os.ReadFile(m.Path(policy.File)); {
	case string(text) == s.firstPolicy():
		return nil, nil
	case !errors.Is(err, fs.ErrNotExist) || slices.Contains(tracked, policy.File):
		return []string{policy.File + " was kept as it is, in place of the defaults for " + s.keeper.Title + stays}, nil
	case slices.ContainsFunc(tracked, s.keeper.Private().IsPrivate):
		return []string{"no policy was written, because the one for " + s.keeper.Title + " would hold back files that this memory tracks" + stays}, nil
	}
	if err := files.Write(m.Path(policy.File), []byte(s.firstPolicy()), 0o644); err != nil {
		return nil, err
	}
	return nil, syncer.RefreshGuards(m)
}
