package syncer

import (
	"context"
	"time"

	"github.com/git-memory/git-memory/internal/git/remote"
)

// InTime gives up on work that is still running shortly after ctx has ended. Its connections are
// cut by then, so it waits on a lock or a hook; the caller exits, which a sync survives at any point.
func InTime[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	const grace = 3 * time.Second
	if ctx.Err() != nil {
		return nil, remote.OutOfTime()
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
	case <-ctx.Done():
	}
	select {
	case err := <-ended:
		return result, err
	case <-time.After(grace):
		return nil, remote.OutOfTime()
	}
}
