package dynamic

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/sqlite"
)

const (
	lockTimeout = 30 * time.Second
	lockRetry   = 2 * time.Millisecond
)

// read answers from one consistent state of the store, and keeps no writer waiting.
func read[T any](ctx context.Context, s *Store, answer func(*index.Index) (T, error)) (T, error) {
	result, err := locked(ctx, s, func(x *index.Index, unlock func()) (T, error) {
		unlock()
		return answer(x)
	})
	if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) || s.folder.CheckMarker() != nil {
		return result, err
	}
	// A store that we may not write to has no cache, but can still be read.
	x, err := index.OpenInMemory(ctx, s.folder)
	if err != nil {
		return result, err
	}
	defer x.Close()
	return answer(x)
}

// locked runs work under the store's lock, with a fresh index. If the cache
// turns out to be broken, it runs work once more, with a new one.
func locked[T any](ctx context.Context, s *Store, work func(x *index.Index, unlock func()) (T, error)) (T, error) {
	if err := s.Require(); err != nil {
		return *new(T), err
	}
	result, err := withIndex(ctx, s, false, work)
	if sqlite.Failed(err) {
		result, err = withIndex(ctx, s, true, work)
	}
	if sqlite.Failed(err) {
		err = python.Raise("OperationalError", "the index in %s failed: %v", s.folder.Path(layout.Cache), err)
	}
	return result, err
}

// withIndex is one attempt of locked. With rebuild, it first deletes the cache.
func withIndex[T any](ctx context.Context, s *Store, rebuild bool, work func(x *index.Index, unlock func()) (T, error)) (result T, err error) {
	unlock, err := s.lock(ctx)
	if err != nil {
		return result, err
	}
	defer unlock()
	if rebuild {
		if err := index.Discard(s.folder); err != nil {
			return result, err
		}
	}
	x, err := index.Open(ctx, s.folder)
	if err != nil {
		return result, err
	}
	defer x.Close()
	if err := s.migrate(ctx, x); err != nil {
		return result, err
	}
	return work(x, unlock)
}

// lock takes the store's lock, which the system releases if the process dies.
// Calling unlock twice does no harm.
func (s *Store) lock(ctx context.Context) (unlock func(), err error) {
	if err := s.makeCache(); err != nil {
		return nil, err
	}
	lock := flock.New(s.folder.Path(layout.Cache+"/lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return nil, python.Raise("OperationalError", "database is locked")
	} else if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// makeCache makes the cache folder, which ignores itself whatever became of the root's .gitignore.
func (s *Store) makeCache() error {
	ignore := s.folder.Path(layout.Cache + "/.gitignore")
	if info, err := os.Stat(ignore); err == nil && info.Size() > 0 {
		return nil
	}
	if err := os.MkdirAll(s.folder.Path(layout.Cache), 0o700); err != nil {
		return err
	}
	return os.WriteFile(ignore, []byte("*\n"), 0o600)
}
