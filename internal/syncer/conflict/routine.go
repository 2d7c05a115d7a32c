package conflict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/merge"
)

// Commits are the sides of a merge: this device's, and the remote's.
type Commits struct{ Mine, Theirs string }

// Routine is the outcome of a conflict that needs no owner.
type Routine struct {
	Version git.Entry
	// Notices tell the owner what gave way, and where that is kept.
	Notices []string
	// Parted is the remote's change to a local file. This device's own commits to it are not in Version.
	Parted []git.Change
}

// Decide settles a conflict in a local file or a program's. ok is false for any other.
func (s Commits) Decide(m *memory.Memory, local memory.Local, c Conflict) (r Routine, ok bool, err error) {
	if local.Has(c.Path) { // this device's copy stays in the folder, so the remote need not change
		return Routine{Version: c.Theirs, Parted: []git.Change{{Path: c.Path, Old: c.Base, New: c.Theirs}}}, true, nil
	}
	rules, err := m.Policy()
	if err != nil || !rules.IsData(c.Path) || c.Mine.Exists() && !c.Mine.IsFile() || c.Theirs.Exists() && !c.Theirs.IsFile() {
		return r, false, err
	}
	if !c.Mine.Exists() || !c.Theirs.Exists() {
		if r.Version = cmp.Or(c.Mine, c.Theirs); r.Version.Exists() {
			r.Notices = []string{c.Path + " was kept: one device wrote it, and the other deleted it or gave it another name"}
		}
		return r, true, nil
	}
	base, mine, theirs, err := m.Objects.Texts(c.Sides)
	if err != nil {
		return r, false, err
	}
	text, notices, err := s.MergeData(m, c.Path, base, mine, theirs)
	if err != nil {
		return r, false, err
	}
	r = Routine{Version: c.Mine, Notices: notices}
	r.Version.ID, err = m.WriteBlob(text)
	return r, err == nil, err
}

// MergeData merges a program's file. Within one second, this device's commit
// counts as the later: the remote's has had to travel.
func (s Commits) MergeData(m *memory.Memory, path string, base, mine, theirs []byte) (text []byte, notices []string, err error) {
	var last [2]git.Logged
	for i, commit := range []string{s.Mine, s.Theirs} {
		if last[i], err = m.LastChange(commit, path); err != nil {
			return nil, nil, err
		}
	}
	earlier, later := side{"the remote's", s.Theirs, theirs}, side{"this device's", s.Mine, mine}
	if last[0].Committed.Before(last[1].Committed) {
		earlier, later = later, earlier
	}
	merged := merge.Data(path, base, earlier.text, later.text)
	losses := slices.Concat(earlier.describe(path, merged.EarlierLost), later.describe(path, merged.LaterLost))
	if len(losses) > 0 {
		notices = []string{"both devices changed " + path + ", and the later values were kept; " + strings.Join(losses, "; ")}
	}
	return merged.Text, notices, nil
}

type side struct {
	whose, commit string
	text          []byte
}

func (s side) describe(path string, lostKeys []string) []string {
	if len(lostKeys) == 0 {
		return nil
	}
	const mostKeys = 4
	what := "version"
	if !slices.Contains(lostKeys, "") {
		what = "value of " + secrets.Printable(strings.Join(term.Abridge(lostKeys, mostKeys), ", "))
	}
	return []string{fmt.Sprintf("%s %s is in: git show %s", s.whose, what, term.ShellQuote(s.commit[:12]+":"+path))}
}

type unsaid struct {
	Notices []string `json:"notices"`
}

var unsaidRecord = memory.Record[unsaid]{Name: "notices.json", Version: 1}

// KeepNotices stores notices for the next sync. Git hides what a merge driver
// prints while it brings an autostash back.
func KeepNotices(m *memory.Memory, notices []string) error {
	kept, err := unsaidRecord.Load(m)
	if err != nil || len(notices) == 0 {
		return err
	}
	return unsaidRecord.Save(m, unsaid{append(kept.Notices, notices...)})
}

// TakeNotices returns what KeepNotices stored, once.
func TakeNotices(m *memory.Memory) ([]string, error) {
	kept, err := unsaidRecord.Load(m)
	if err != nil || len(kept.Notices) == 0 {
		return nil, err
	}
	return kept.Notices, unsaidRecord.Remove(m)
}
