package remote

import (
	"context"

	"github.com/git-memory/git-memory/internal/fault"
)

// patience belongs to the process, as its deadline does.
var patience = context.Background()

// HangUpWith ends every connection of this process when ctx ends, and lets no
// new one start. Call it before any work.
func HangUpWith(ctx context.Context) { patience = ctx }

// OutOfTime is the failure of work that a deadline cut short.
func OutOfTime() *fault.Error {
	return fault.Remote(codeNetwork, "the time ran out before the sync was done").
		Reassure("your notes are safe on this device").Hint("git memory sync  # takes as long as it needs")
}
