package machine

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/term"
)

// An Outcome is what a command did to one memory. It may have both a result and an error.
type Outcome[T any] struct {
	Member
	Result *T
	Err    error
}

// mostConnections stays well under the ten unfinished logins at which sshd starts to drop more.
const mostConnections = 4

// inParallel gives the results in the order of the items.
func inParallel[T, R any](workers int, items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, item := range items {
		group.Go(func() error {
			results[i] = work(item)
			return nil
		})
	}
	_ = group.Wait() // no work returns an error
	return results
}

func onEveryCore[T, R any](items []T, work func(T) R) []R {
	return inParallel(runtime.GOMAXPROCS(0), items, work)
}

// outerFirst finishes with a harness's home before it starts on the memories inside, so that none meets a half-made repo around it.
func outerFirst[R any](workers int, candidates []candidate, work func(candidate) R) []R {
	results := make([]R, len(candidates))
	var waves [2][]int
	for i, c := range candidates {
		if slices.ContainsFunc(candidates, func(outer candidate) bool {
			return strings.HasPrefix(c.Folder, outer.Folder+string(filepath.Separator))
		}) {
			waves[1] = append(waves[1], i)
		} else {
			waves[0] = append(waves[0], i)
		}
	}
	for _, wave := range waves {
		for i, result := range inParallel(workers, wave, func(i int) R { return work(candidates[i]) }) {
			results[wave[i]] = result
		}
	}
	return results
}

// Gone fails if the memory's repo is no longer there. Opening the folder would then find any repo around it.
func (m Member) Gone() error {
	if files.Has(filepath.Join(m.Folder, ".git")) {
		return nil
	}
	return fault.Decide("memory_gone", "there is no memory in "+m.Folder+" any more").Reassure("the remote keeps all that was synced").
		Hint("git memory join --all  # brings it back", "git memory init --all --without "+term.ShellQuote(m.Folder)+"  # if this device no longer needs it")
}
