package syncer

import (
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/relocation"
)

// readNotice reports that another device has moved the memory. The sync goes on with this remote.
func (s *syncer) readNotice() (err error) {
	seen := relocation.Known(s.Memory, s.up)
	if s.Listed == nil { // there has been a fetch
		if seen, err = relocation.Look(s.Memory, s.up); err == nil && !s.DryRun {
			err = seen.Save(s.Memory)
		}
	}
	s.result.ReportMove(seen.Move)
	return err
}

// ReportMove adds a move, if there is one.
func (r *SyncResult) ReportMove(move *relocation.Move) {
	if r.Moved = move; move != nil {
		r.Warn(move.Warning())
	}
}

// clearNotice only warns of a failure, and the next sync tries again.
func (s *syncer) clearNotice() {
	if s.DryRun || s.PullOnly {
		return
	}
	if err := relocation.ClearIfReturned(s.Memory, s.up); err != nil {
		s.warn("the remote still has the notice that this memory has moved away: " + fault.From(err).Message)
	}
}
