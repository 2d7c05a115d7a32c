package conflict

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
)

// MergeHeads lists the commits that are being merged into HEAD. Before git has
// written them down, it names them in the environment of hooks and drivers.
func MergeHeads(repo *git.Repo) []string {
	content, _ := os.ReadFile(filepath.Join(repo.Dir, "MERGE_HEAD"))
	if heads := strings.Fields(string(content)); len(heads) > 0 {
		return heads
	}
	return HeadsOfRunningMerge()
}

// HeadsOfRunningMerge is empty unless `git merge` started this process.
func HeadsOfRunningMerge() []string {
	var heads []string
	for _, pair := range os.Environ() {
		if rest, ok := strings.CutPrefix(pair, "GITHEAD_"); ok {
			id, _, _ := strings.Cut(rest, "=")
			heads = append(heads, id)
		}
	}
	return heads
}

// readStages reads the conflicts that the index holds, or remembers having held.
func readStages(repo *git.Repo, which string) (map[string]Conflict, error) {
	records, err := repo.Git("ls-files", "-z", "--full-name", which).Records()
	if err != nil {
		return nil, err
	}
	return parseStages(records)
}

func parseStages(records []string) (map[string]Conflict, error) {
	found := map[string]Conflict{}
	for _, record := range records {
		var entry git.Entry
		var stage int
		header, path, _ := strings.Cut(record, "\t")
		if _, err := fmt.Sscan(header, &entry.Mode, &entry.ID, &stage); err != nil || stage < 1 || stage > 3 {
			return nil, fmt.Errorf("git printed an index entry that cannot be read: %q", record)
		}
		c := found[path]
		c.Path = path
		*[]*git.Entry{&c.Base, &c.Mine, &c.Theirs}[stage-1] = entry
		found[path] = c
	}
	return found, nil
}

func addMissing(found map[string]Conflict, c Conflict) {
	if _, known := found[c.Path]; !known {
		found[c.Path] = c
	}
}

func (s *State) findInMerge(m *memory.Memory, found map[string]Conflict) (err error) {
	if s.Mine, err = m.Head(); err != nil {
		return err
	}
	forgotten, err := readStages(m.Repo, "--resolve-undo")
	if err != nil {
		return err
	}
	for _, c := range forgotten {
		addMissing(found, c)
	}
	rules, err := m.Policy()
	if err != nil {
		return err
	}
	for _, s.Theirs = range MergeHeads(m.Repo) {
		disputes, err := m.Persona().Disputes(rules, s.Mine, s.Theirs)
		if err != nil {
			return err
		}
		for _, d := range disputes {
			found[d.Path] = Conflict{Path: d.Path, Base: d.Base, Mine: d.Ours, Theirs: d.Theirs}
		}
		if err := s.findDropped(m, found); err != nil {
			return err
		}
	}
	return nil
}

// Texts reads the three versions. One that does not exist is nil.
func (c Conflict) Texts(m *memory.Memory) (base, mine, theirs []byte, err error) {
	if base, err = m.Objects.Content(c.Base); err != nil {
		return nil, nil, nil, err
	}
	if mine, err = m.Objects.Content(c.Mine); err != nil {
		return nil, nil, nil, err
	}
	theirs, err = m.Objects.Content(c.Theirs)
	return base, mine, theirs, err
}

// findInStash covers `git pull --autostash`, which can exit 0 with this device's
// edits left in the stash. There git's "theirs" is this device.
func (s *State) findInStash(m *memory.Memory, found map[string]Conflict) error {
	stash, err := m.Objects.Resolve("refs/stash")
	if err != nil || stash == "" {
		return err
	}
	head, err := m.Head()
	if err != nil {
		return err
	}
	candidates, err := readStages(m.Repo, "--resolve-undo")
	if err != nil {
		return err
	}
	for path, c := range found {
		candidates[path] = c
	}
	for path, c := range candidates {
		stashed, err := m.Objects.Lookup(stash, path)
		if err != nil {
			return err
		}
		current, err := m.Objects.Lookup(head, path)
		if err != nil {
			return err
		}
		if stashed == c.Theirs && current == c.Mine {
			c.Mine, c.Theirs = c.Theirs, c.Mine
			found[path], s.Mine, s.Theirs, s.Stashed = c, stash, head, true
		}
	}
	return nil
}
