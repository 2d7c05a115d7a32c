package hooks

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/merge"
	"github.com/git-memory/git-memory/policy"
)

// checkRebase refuses a rebase that would stop. A stopped one leaves this
// device's later notes out of the folder, and no hook sees how it is finished.
func checkRebase(m *memory.Memory, upstream, branch string) error {
	if upstream == "--root" {
		return nil
	}
	stops, err := rehearse(m, upstream, cmp.Or(branch, "HEAD"))
	if err == nil && len(stops) > 0 {
		err = fault.Decide("conflict", "this rebase could not finish cleanly, and would leave some of this device's notes out of the folder").
			Detail(stops...).Reassure("nothing has moved").Hint("git memory sync  # merges instead, and shows what the owner has to decide")
	}
	if err != nil {
		return errors.Join(err, restoreAutostash(m))
	}
	return nil
}

// A rehearsal replays commits in memory.
type rehearsal struct {
	memory *memory.Memory
	rules  *policy.Policy
	onto   string
	files  map[string][]byte // what the replay has changed so far; nil for a deleted file
}

// rehearse names each file at which the rebase would stop.
func rehearse(m *memory.Memory, upstream, branch string) (stops []string, err error) {
	r := rehearsal{memory: m, files: map[string][]byte{}}
	if r.rules, err = m.Policy(); err != nil {
		return nil, err
	}
	target := upstream
	if strings.HasPrefix(os.Getenv("GIT_REFLOG_ACTION"), "pull") {
		target = "FETCH_HEAD" // pull names only the point where the histories part
	}
	if r.onto, err = m.Git("rev-parse", "--verify", "--end-of-options", target+"^{commit}").Line(); err != nil {
		return nil, err
	}
	// Laid end to end, an imported history would write its old versions over today's notes.
	if roots, err := m.Git("rev-list", "--max-parents=0", r.onto+".."+branch, "--").Lines(); err != nil || len(roots) > 0 {
		return []string{"this device has a history of its own, or an imported one, which only a merge keeps apart"}, err
	}
	picks, err := m.Git("rev-list", "--reverse", "--topo-order", "--no-merges", "--right-only", "--cherry-pick", r.onto+"..."+branch, "--").Lines()
	if err != nil {
		return nil, err
	}
	var changes []git.Change
	if err := m.EachChange(picks, func(_ string, change git.Change) error {
		changes = append(changes, change)
		return nil
	}); err != nil {
		return nil, err
	}
	for _, change := range changes {
		reason, err := r.apply(change)
		if err != nil {
			return nil, err
		}
		if stop := change.Path + ": " + reason; reason != "" && !slices.Contains(stops, stop) {
			stops = append(stops, stop)
		}
	}
	return stops, nil
}

// apply replays one change, or says why git could not.
func (r *rehearsal) apply(change git.Change) (reason string, err error) {
	current, replayed := r.files[change.Path]
	if !replayed {
		entry, err := r.memory.Objects.Lookup(r.onto, change.Path)
		if err != nil {
			return "", err
		}
		if current, err = r.memory.Objects.Content(entry); err != nil {
			return "", err
		}
	}
	before, err := r.memory.Objects.Content(change.Old)
	if err != nil {
		return "", err
	}
	after, err := r.memory.Objects.Content(change.New)
	if err != nil {
		return "", err
	}
	same := func(a, b []byte) bool { return (a == nil) == (b == nil) && string(a) == string(b) }
	switch {
	case same(current, before), same(current, after):
		r.files[change.Path] = after
	case r.rules.IsPersona(change.Path, before, after, current):
		return "it is part of the persona, and both devices changed it", nil
	case current == nil || after == nil:
		return "one device changed it, and the other deleted or renamed it", nil
	case r.rules.IsData(change.Path):
		r.files[change.Path] = merge.Data(change.Path, before, current, after).Text
	default:
		result := merge.Files(change.Path, before, current, after)
		if r.files[change.Path] = result.Text; len(result.Clashes) > 0 {
			return "the two devices' changes disagree", nil
		}
	}
	return "", nil
}

// restoreAutostash brings back the edits that `--autostash` put away before this
// hook ran. Older git leaves them hidden when the hook says no.
func restoreAutostash(m *memory.Memory) error {
	for _, name := range []string{"rebase-merge", "rebase-apply"} {
		dir := filepath.Join(m.Dir, name)
		if stash, err := os.ReadFile(filepath.Join(dir, "autostash")); err == nil {
			if err := m.Git("stash", "apply", "--quiet", "--index", strings.TrimSpace(string(stash))).Run(); err != nil {
				return err
			}
			return os.RemoveAll(dir)
		}
	}
	return nil
}
