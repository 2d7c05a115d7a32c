package conflict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Rehearse replays a rebase in memory, and names each file at which it would stop or lose a change.
func Rehearse(m *memory.Memory, onto, branch string) (stops []string, err error) {
	own, err := m.Commits([]string{branch}, []string{onto})
	if err != nil {
		return nil, err
	}
	hasRoot := false
	if err := m.Objects.ReadEach(own, git.NoLimit, func(_ int, commit git.Object) error {
		hasRoot = hasRoot || commit.Header("parent") == ""
		return nil
	}); err != nil || hasRoot { // laid end to end, an imported history would write its old versions over today's notes
		return []string{"this device has a history of its own, or an imported one, which only a merge keeps apart"}, err
	}
	rules, errRules := m.Policy()
	picks, errPicks := m.Picks(onto, branch)
	steps, errSteps := m.ChangesOf(picks)
	whole, errWhole := changesSince(m, onto, branch)
	if err := cmp.Or(errRules, errPicks, errSteps, errWhole); err != nil {
		return nil, err
	}
	replayed, reasons := map[string][]byte{}, map[string]string{}
	for i, change := range slices.Concat(steps, whole) {
		upstream, errLookup := m.Objects.Lookup(onto, change.Path)
		before, after, current, err := m.Objects.Texts(git.Sides{Base: change.Old, Mine: change.New, Theirs: upstream})
		if err := cmp.Or(errLookup, err); err != nil {
			return nil, err
		}
		text, picked := replayed[change.Path]
		if picked {
			current = text
		}
		if i < len(steps) {
			merged := memory.MergeFile(rules, change.Path, before, current, after)
			replayed[change.Path], reasons[change.Path] = merged.Text, cmp.Or(reasons[change.Path], merged.Stop)
		} else if !picked && upstream == change.Old || lacks(rules, change.Path, before, after, current) {
			reasons[change.Path] = cmp.Or(reasons[change.Path], "a rebase would drop a change to it, such as one that only a merge commit holds")
		}
	}
	orphaned, err := leftBehindIn(m, onto, branch, whole)
	for _, path := range orphaned {
		reasons[path] = cmp.Or(reasons[path], memory.ChangedAndDeleted)
	}
	for _, path := range slices.Sorted(maps.Keys(reasons)) {
		if reasons[path] != "" {
			stops = append(stops, path+": "+reasons[path])
		}
	}
	return stops, err
}

// leftBehindIn names the files that side has changed, that commit lacks, and whose new lines it has under no other name.
func leftBehindIn(m *memory.Memory, commit, side string, changes []git.Change) (paths []string, err error) {
	others, err := m.Diff(side, commit)
	inCommit := git.Versions(others, git.After)
	for _, change := range changes {
		if version, differs := inCommit[change.Path]; err == nil && differs && !version.Exists() && change.Old.Exists() {
			var lost bool
			if lost, err = isLeftBehind(m, change, others, func(path string) (git.Entry, error) { return inCommit[path], nil }); lost {
				paths = append(paths, change.Path)
			}
		}
	}
	return paths, err
}

// changesSince lists what side has changed since it parted from other.
func changesSince(m *memory.Memory, other, side string) ([]git.Change, error) {
	base, err := m.MergeBase(other, side)
	if err != nil {
		return nil, err
	}
	return m.Diff(base, side)
}

type rebase struct {
	From string `json:"from"`
	Onto string `json:"onto"`
}

var rebaseRecord = memory.Record[rebase]{Name: "rebase.json", Version: 1}

// WatchRebase notes the rebase that is under way. Many ways to end one run no hook.
func WatchRebase(m *memory.Memory) error {
	if r := m.Rebase(); r.From != "" {
		return rebaseRecord.Save(m, rebase{r.From, r.Onto})
	}
	return nil
}

// RebaseLosses names, once, each change that the watched rebase has left out of HEAD,
// however it ended. It keeps the old commit as a backup.
func RebaseLosses(m *memory.Memory) (warnings []string, err error) {
	r, err := rebaseRecord.Load(m)
	if err != nil || r.From == "" {
		return nil, err
	}
	head, _ := m.Head()
	aborted, errAborted := m.IsAncestor(r.From, head)
	if finished, err := m.IsAncestor(r.Onto, head); err != nil || errAborted != nil || aborted || !finished {
		return nil, rebaseRecord.Remove(m)
	}
	for _, side := range [][3]string{{"this device's", r.From, r.Onto}, {"the remote's", r.Onto, r.From}} {
		changes, err := changesSince(m, side[2], side[1])
		if err != nil {
			return nil, err
		}
		dropped, errDropped := missingIn(m, head, changes)
		orphaned, errOrphaned := leftBehindIn(m, head, side[1], changes)
		if err := cmp.Or(errDropped, errOrphaned); err != nil {
			return nil, err
		}
		for _, path := range append(slices.Sorted(maps.Keys(dropped)), orphaned...) {
			warnings = append(warnings, fmt.Sprintf("the rebase dropped %s change to %s; it is in: git show %s", side[0], path, term.ShellQuote(side[1][:12]+":"+path)))
		}
	}
	if len(warnings) > 0 {
		if _, err := m.Keep("rebase", r.From); err != nil {
			return warnings, err
		}
	}
	return warnings, rebaseRecord.Remove(m)
}
