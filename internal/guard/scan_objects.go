package guard

import (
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
	oversize   bool
	markerLine int
	pointer    lfs.Pointer
}

// scanObjects streams the survey's objects to every core, and returns in order
// those with something to report. Few objects are in memory at a time.
func (s *survey) scanObjects() ([]*scanned, error) {
	type job struct {
		order  int
		object git.Object
	}
	const largeBytes = 1 << 20
	var (
		small, large = make(chan job, 64), make(chan job)
		results      = make([]*scanned, len(s.ids))
		workers      sync.WaitGroup
	)
	progress := term.NewProgress("scanning for secrets", len(s.ids))
	defer progress.Done()
	work := func(jobs <-chan job) {
		for job := range jobs {
			result := s.scanObject(job.object)
			progress.Add(1)
			if len(result.Findings) > 0 || result.Unread != "" || result.oversize || result.markerLine > 0 || result.pointer != "" {
				results[job.order] = new(result)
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
	return slices.DeleteFunc(results, func(result *scanned) bool { return result == nil }), err
}

func (s *survey) scanObject(object git.Object) (result scanned) {
	switch {
	case object.Size > s.rules.Limits.FileBytes:
		result.oversize = true
	case object.Type == "blob":
		result = s.scanContent(s.places[object.ID][0].rawPath, object.Data)
	default:
		result.Report = s.scanner.Scan("", wording(object))
	}
	result.id = object.ID
	return result
}

// scanContent judges a file's bytes, wherever they were read from.
func (g *Guard) scanContent(path string, data []byte) scanned {
	if int64(len(data)) > g.rules.Limits.FileBytes {
		return scanned{oversize: true}
	}
	pointer, _ := lfs.Parse(data)
	return scanned{Report: g.scanner.Scan(path, data), markerLine: conflictMarkerLine(data), pointer: pointer}
}
