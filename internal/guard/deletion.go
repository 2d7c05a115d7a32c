package guard

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// The ids of an empty file, under SHA-1 and SHA-256.
const (
	emptyBlob    = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	emptyBlob256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
)

func hasText(entry git.Entry) bool {
	return entry.Exists() && entry.ID != emptyBlob && entry.ID != emptyBlob256
}

// isOwnNote leaves out the Markdown that comes with skills and caches, which can
// outnumber the notes and so hide their loss.
func (g *Guard) isOwnNote(file string) bool {
	return policy.IsNote(file) && !IsInSkill(file) && !g.Local.Has(file)
}

// IsInSkill reports whether a slash path lies in a folder of skills.
func IsInSkill(file string) bool { return strings.Contains("/"+strings.ToLower(file), "/skills/") }

// Deleted names the files that changes remove, and do not merely move.
func (g *Guard) Deleted(changes []git.Change) []string {
	return g.names(lost(changes, func(change git.Change) bool { return !change.New.Exists() }))
}

// Wiped keeps the changes that delete or empty a file, and do not merely move it.
func Wiped(changes []git.Change) []git.Change {
	return lost(changes, func(change git.Change) bool {
		return !change.New.Exists() || hasText(change.Old) && !hasText(change.New)
	})
}

// BringBack is the command that restores the files that have been wiped since a commit.
func BringBack(commit string) string { return "git memory rollback --deleted --to " + commit[:12] }

// massDeletion asks for the owner's yes when the changes to the commit base
// delete or empty more than half of its notes. A note that moved is not lost.
// subject and where complete the sentence.
func (g *Guard) massDeletion(base string, changes []git.Change, subject, where string) error {
	lost := g.names(lost(changes, func(change git.Change) bool {
		return hasText(change.Old) && !hasText(change.New) && g.isOwnNote(change.Path)
	}))
	if len(lost) == 0 {
		return nil
	}
	files, err := g.memory.Diff("", base)
	if err != nil {
		return err
	}
	total := 0
	for _, file := range files {
		if g.isOwnNote(file.Path) && hasText(file.New) {
			total++
		}
	}
	if 2*len(lost) <= total {
		return nil
	}
	message := fmt.Sprintf("%s would delete %d of the %s %s", subject, len(lost), term.Count(total, "note"), where)
	return fault.Decide("mass_deletion", message).Detail(term.Abridge(lost, mostListed)...).Reassure("no note was deleted " + where).
		Hint("git memory sync --yes  # only if the owner wants them gone")
}

// OwnMassDeletion is massDeletion for changes made on this device, which can take them back.
func (g *Guard) OwnMassDeletion(base string, changes []git.Change, subject, where string) error {
	err := g.massDeletion(base, changes, subject, where)
	if stop, stopped := errors.AsType[*fault.Error](err); stopped {
		return stop.Hint(BringBack(base) + "  # brings them back; then sync")
	}
	return err
}

// lost keeps the changes that goes picks, less those whose file arrives elsewhere.
func lost(changes []git.Change, goes func(git.Change) bool) (gone []git.Change) {
	arrivals := map[string]int{} // by content, and by file name
	for _, change := range changes {
		if !change.Old.Exists() && hasText(change.New) {
			arrivals[change.New.ID]++
			arrivals[path.Base(change.Path)]++
		}
	}
	for _, change := range changes {
		switch name := path.Base(change.Path); {
		case !goes(change):
		case arrivals[change.Old.ID] > 0:
			arrivals[change.Old.ID]--
		case arrivals[name] > 0:
			arrivals[name]--
		default:
			gone = append(gone, change)
		}
	}
	return gone
}

// names are the changes' paths, safe to print.
func (g *Guard) names(changes []git.Change) []string {
	names := make([]string, len(changes))
	for i, change := range changes {
		names[i] = g.printable(Place{rawPath: change.Path}).Path
	}
	return names
}
