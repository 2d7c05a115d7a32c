package remote

import (
	"context"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
)

// patience belongs to the process, as its deadline does.
var patience = context.Background()

// Patience ends when the process should wait no longer, for the remote or for a lock.
func Patience() context.Context { return patience }

// HangUpWith ends every connection of this process when ctx ends, and lets no
// new one start. Call it, and restore, only while no other work is running.
func HangUpWith(ctx context.Context) (restore func()) {
	before := patience
	patience = ctx
	return func() { patience = before }
}

// OutOfTime is the failure of work that a deadline cut short.
func OutOfTime() *fault.Error {
	return fault.Remote(codeNetwork, "the time ran out before the sync was done").
		Reassure("your notes are safe on this device").Hint("git memory sync  # takes as long as it needs")
}

// InTime gives up on work that is still running shortly after the deadline. Its connections are
// cut by then, so it waits on a lock or a hook; the caller exits, which a sync survives at any point.
func InTime[T any](work func() (*T, error)) (*T, error) {
	const grace = 3 * time.Second
	if patience.Err() != nil {
		return nil, OutOfTime()
	}
	var result *T
	ended := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		ended <- err
	}()
	select {
	case err := <-ended:
		return result, err
	case <-patience.Done():
	}
	select {
	case err := <-ended:
		return result, err
	case <-time.After(grace):
		return nil, OutOfTime()
	}
}
