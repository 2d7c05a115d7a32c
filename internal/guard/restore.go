package guard

import (
	"slices"

	"github.com/git-memory/git-memory/internal/git"
)

// Restore judges changes that bring old versions back. Unlike Commit, it refuses a secret that the
// remote has already, unless the files hold it now as well. leaveOut gives the command that goes on without some files.
func (g *Guard) Restore(changes []git.Change, leaveOut func(paths []string) string) error {
	report, err := g.scanRestored(changes)
	if err != nil {
		return err
	}
	hint := leaveOut(slices.Compact(slices.Sorted(slices.Values(report.refused()))))
	s := step{subject: "that version", safe: "nothing was changed", removeSecret: hint, dropFile: func(string) string { return hint }, dropMarkers: hint}
	return report.refusal(s, g.rules.Limits.FileBytes)
}

// Unrestorable lists the files for which Restore would refuse the changes.
func (g *Guard) Unrestorable(changes []git.Change) ([]string, error) {
	report, err := g.scanRestored(changes)
	return report.refused(), err
}

func (g *Guard) scanRestored(changes []git.Change) (Report, error) {
	report, err := g.ScanChanges(changes)
	if err != nil {
		return Report{}, err
	}
	if len(report.Findings) > 0 {
		present, err := g.ScanChanges(git.Reversed(changes))
		if err != nil {
			return Report{}, err
		}
		report.setAside(present)
	}
	report.Markers, err = g.newMarkers(report.Markers)
	return report, err
}
