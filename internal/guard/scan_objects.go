package guard

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/lfs"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/term"
)

// scanned is what is wrong with one object.
type scanned struct {
	secrets.Report
	id         string
	order      int
	oversize   bool
	markerLine int
	pointer    lfs.Pointer
}

// scanObjects streams the survey's objects to every core, and returns in order
// those with something to report. Few objects are in memory at a time.
func (s *survey) scanObjects() ([]scanned, error) {
	type job struct {
		order  int
		object git.Object
	}
	const largeBytes = 1 << 20
	var (
		small, large = make(chan job, 64), make(chan job)
		results      []scanned
		mu           sync.Mutex
		workers      sync.WaitGroup
	)
	progress := term.NewProgress("scanning for secrets", len(s.ids))
	defer progress.Done()
	work := func(jobs <-chan job) {
		for job := range jobs {
			result := s.scanObject(job.object)
			progress.Add(1)
			if result.order = job.order; len(result.Findings) > 0 || result.Unread != "" || result.oversize || result.markerLine > 0 || result.pointer != "" {
				mu.Lock()
				results = append(results, result)
				mu.Unlock()
			}
		}
	}
	workers.Go(func() { work(large) })
	for range min(runtime.GOMAXPROCS(0), len(s.ids)) {
		workers.Go(func() { work(small) })
	}
	err := s.memory.Objects.ReadEach(s.ids, s.rules.Limits.FileBytes, func(i int, object git.Object) error {
		if len(object.Data) > largeBytes {
			large <- job{i, object}
		} else {
			small <- job{i, object}
		}
		return nil
	})
	close(small)
	close(large)
	workers.Wait()
	slices.SortFunc(results, func(a, b scanned) int { return cmp.Compare(a.order, b.order) })
	return results, err
}

func (s *survey) scanObject(object git.Object) scanned {
	result := scanned{id: object.ID}
	switch {
	case object.Size > s.rules.Limits.FileBytes:
		result.oversize = true
	case object.Type == "blob":
		result.Report = s.scanner.Scan(s.places[object.ID][0].rawPath, object.Data)
		result.markerLine = conflictMarkerLine(object.Data)
		result.pointer, _ = lfs.Parse(object.Data)
	default:
		result.Report = s.scanner.Scan("", wording(object))
	}
	return result
}
