package memory

import (
	"bytes"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/merge"
	"github.com/git-memory/git-memory/policy"
)

// Why a file does not merge by itself.
const (
	BothChangedPersona = "it is part of the persona, and both devices changed it"
	ChangedAndDeleted  = "one device changed it, and the other deleted or renamed it"
)

// A FileMerge is what comes of two devices' changes to one file.
type FileMerge struct {
	Text []byte // nil for no file
	// Stop says why the owner has to decide, or is "".
	Stop string
	// In a program's file, two values of one key need no owner: mine wins where it can.
	MineLost, TheirsLost bool
}

// MergeFile is the one rule for a file that two devices have changed. A version that does not exist is nil.
func MergeFile(rules *policy.Policy, path string, base, mine, theirs []byte) FileMerge {
	switch {
	case sameText(theirs, base), sameText(theirs, mine):
		return FileMerge{Text: mine}
	case sameText(mine, base):
		return FileMerge{Text: theirs}
	case rules.IsPersona(path, base, mine, theirs):
		return FileMerge{Text: mine, Stop: BothChangedPersona}
	case mine == nil || theirs == nil:
		return FileMerge{Text: mine, Stop: ChangedAndDeleted}
	case rules.IsData(path):
		data := merge.Data(path, base, theirs, mine)
		return FileMerge{Text: append([]byte{}, data.Text...), MineLost: len(data.LaterLost) > 0, TheirsLost: len(data.EarlierLost) > 0}
	}
	result := merge.Files(path, base, mine, theirs)
	if len(result.Clashes) > 0 {
		return FileMerge{Text: mine, Stop: result.Clashes[0].Reason}
	}
	return FileMerge{Text: append([]byte{}, result.Text...)}
}

func sameText(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// MergeVersions is MergeFile for stored versions.
func (m *Memory) MergeVersions(path string, sides git.Sides) (FileMerge, error) {
	rules, err := m.Policy()
	if err != nil {
		return FileMerge{}, err
	}
	base, mine, theirs, err := m.Objects.Texts(sides)
	return MergeFile(rules, path, base, mine, theirs), err
}
