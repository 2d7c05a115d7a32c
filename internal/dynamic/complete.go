package dynamic

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/index"
	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/files"
)

// Complete writes the heads that killed processes left unwritten, in each store
// that has a log file among paths, which are slash-separated and under top.
// A merge sees two devices collide only in the heads, so this comes before a
// commit. The caller holds the memory's lock.
func Complete(ctx context.Context, top string, paths []string) (wrote bool, err error) {
	done := map[string]bool{}
	for _, name := range paths {
		root, ok := layout.RootOf(name)
		if !ok || done[root] || !strings.HasPrefix(name, path.Join(root, layout.Store, layout.Log)+"/") {
			continue
		}
		if !files.Has(filepath.Join(top, name)) {
			continue // deleted
		}
		done[root] = true
		wroteHere, errHere := completeStore(ctx, filepath.Join(top, root))
		wrote, err = wrote || wroteHere, errors.Join(err, errHere)
	}
	return wrote, err
}

func completeStore(ctx context.Context, root string) (wrote bool, err error) {
	s, err := At(root)
	if err != nil {
		return false, err
	}
	defer s.Close()
	return locked(ctx, s, func(x *index.Index, _ func()) (bool, error) { return s.catchUpHeads(ctx, x) })
}

// catchUpHeads writes the heads that a killed process did not get to.
func (s *Store) catchUpHeads(ctx context.Context, x *index.Index) (wrote bool, err error) {
	heads, err := x.Behind(ctx)
	if err != nil {
		return false, err
	}
	return len(heads) > 0, s.writeHeads(heads)
}
