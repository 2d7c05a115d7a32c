package agentmux

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/sqlite"
	"github.com/git-memory/git-memory/internal/term"
)

// gathered is the versions that the stores hold and the memory lacks.
type gathered struct {
	versions            []*version
	duplicates, invalid int
	agents              []string // those of the stores that have no row of ours
}

// spoolError is our own failure, which must not pass for an unreadable store.
type spoolError struct{ error }

// gather reads the sources' stores, and returns their versions oldest first.
func (s *session) gather(ctx context.Context, sources ...Source) (all gathered, stores []Store, err error) {
	known, err := s.knownVersions(ctx)
	if err != nil {
		return gathered{}, nil, err
	}
	progress := term.NewProgress("reading versions", 0)
	defer progress.Done()
	stores = []Store{}
	for _, source := range sources {
		for _, store := range findStores(source.Shared) {
			var found gathered
			if store.Problem == "" {
				found, err = s.readStore(ctx, store.Path, source.Agent, known, progress)
				if _, ours := errors.AsType[spoolError](err); ours || ctx.Err() != nil {
					return gathered{}, nil, cmp.Or(ctx.Err(), err)
				} else if err != nil {
					store.Problem, found = s.printable(err.Error()), gathered{}
				}
			}
			store.Rows = len(found.versions) + found.duplicates + found.invalid
			stores = append(stores, store)
			all.versions = append(all.versions, found.versions...)
			all.agents = append(all.agents, found.agents...)
			all.duplicates += found.duplicates
			all.invalid += found.invalid
		}
	}
	slices.SortStableFunc(all.versions, func(a, b *version) int { return cmp.Compare(a.createdMS, b.createdMS) })
	return all, stores, nil
}

func (s *session) readStore(ctx context.Context, path, agent string, known map[key]bool, progress *term.Progress) (found gathered, err error) {
	read := func(db *sql.DB) error {
		found = gathered{}
		err := eachRow(ctx, db, agent, s.sizeLimit, func(r row) error {
			progress.Add(1)
			if err := s.take(r, known, &found); err != nil {
				return spoolError{err}
			}
			return nil
		})
		if err == nil && len(found.versions) == 0 {
			found.agents, err = sqlite.Texts(ctx, db, "SELECT DISTINCT agent_id FROM db_agent_native_memory_versions")
		}
		return err
	}
	const attempts = 3
	for range attempts {
		if err = sqlite.ReadOnly(path, filepath.Join(s.draft.Dir, "store"), read); !errors.Is(err, sqlite.ErrChanged) {
			break
		}
	}
	return found, err
}

func (s *session) take(r row, known map[key]bool, found *gathered) error {
	if !isValidName(r.file) {
		found.invalid++
		return nil
	}
	v := &version{key: key{r.file, "unread " + r.id}, row: r.id, source: r.source, createdMS: r.createdMS, size: r.size}
	if r.size > s.sizeLimit {
		found.versions = append(found.versions, v)
		return nil
	}
	// The store's own content_hash is not trusted to match.
	if v.blob = blobID(s.draft.UsesSHA256(), r.content); known[v.key] {
		found.duplicates++
		return nil
	}
	found.versions = append(found.versions, v)
	detail := "imported " + r.id
	if r.detail != "" {
		detail += "; " + r.detail
	}
	// The time of the import keeps two clones from making the very same commits,
	// which git would take for a second merge base.
	message, err := s.memory.Message("Import "+r.file+" from AgentMux",
		memory.Trailer{Key: "Source", Value: r.source},
		memory.Trailer{Key: "Detail", Value: detail},
		memory.Trailer{Key: "Imported", Value: s.started})
	if err != nil {
		return err
	}
	if v.message, err = s.spool.add([]byte(message)); err != nil {
		return err
	}
	v.content, err = s.spool.add(r.content)
	return err
}

// knownVersions lists what the branch's history holds under any name that AgentMux allows.
func (s *session) knownVersions(ctx context.Context) (map[key]bool, error) {
	known := map[key]bool{}
	head, err := s.memory.Head()
	if err != nil || head == "" {
		return known, err
	}
	commits, err := s.memory.Commits([]string{head}, nil)
	if err != nil {
		return nil, err
	}
	err = s.memory.EachChange(commits, func(_ string, change git.Change) {
		if change.New.IsBlob() && isValidName(change.Path) {
			known[key{change.Path, change.New.ID}] = true
		}
	})
	return known, cmp.Or(ctx.Err(), err)
}
