// Package worklog promotes the rows of a worklog database to Markdown files.
//
// Files are written first and the database last. Every file cites its rows, so
// a run that stops between the two is finished by the next.
package worklog

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
	"github.com/git-memory/git-memory/internal/worktree"
)

// run is one sync.
type run struct {
	Options
	db      *database.DB
	base    *knowledge.Base
	scanner *secrets.Scanner
	updates database.Updates
	report  Report
}

// Sync reviews the worklog and promotes the rows that the rules select. Once the work is
// recorded, it returns the report even beside an error.
func Sync(ctx context.Context, options Options) (*Report, error) {
	r := newRun(options)
	var err error
	if r.db, err = database.Open(ctx, r.Database); err != nil {
		return nil, r.unreadable(err)
	}
	defer r.db.Close()
	r.report.Configuration.Backend, r.report.Configuration.Database = r.db.Backend, r.db.Name
	if !r.DryRun {
		unlock, err := r.lock()
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	if r.base, err = knowledge.Load(r.KnowledgeBase, r.DocsRoot); err != nil {
		return nil, fault.Usage("bad_knowledge_base", "cannot read the documents: "+err.Error()).
			Reassure("nothing was changed").Hint("check KNOWLEDGE_BASE and DOCS_ROOT")
	}
	if err := r.review(ctx); err != nil {
		return nil, err
	}
	changes := r.base.Changes()
	for _, change := range changes {
		if flaw := change.Locked; flaw != nil {
			return nil, fault.Usage("cannot_edit", flaw.Error()).Reassure("nothing was changed").Hint(flaw.Remedy() + ", then run this again")
		}
	}
	r.report.Unread = r.base.Unread
	if !r.DryRun {
		if err := r.store(ctx, changes); err != nil {
			return nil, err
		}
	}
	if err := r.validate(ctx, changes); err != nil || !r.Cleanup {
		return &r.report, err
	}
	return &r.report, r.cleanUp(ctx)
}

func newRun(o Options) *run {
	mode := "standalone"
	if o.DocsRoot != "" {
		mode = "docs-integrated"
	}
	return &run{
		Options: o, scanner: secrets.New(), updates: database.Updates{Tag: "synced:" + o.System, At: o.Now},
		report: Report{
			DryRun: o.DryRun, Date: o.Now.UTC().Format(time.DateOnly),
			Configuration: Configuration{Mode: mode, KnowledgeBase: o.KnowledgeBase, DocsRoot: o.DocsRoot, System: o.System, Since: o.Since},
			Promoted:      []Promotion{}, OtherSystems: []Row{}, PendingReview: []Pending{},
			Validation: Validation{Problems: []string{}}, Cleanup: Cleanup{Requested: o.Cleanup, Rows: []Row{}},
		},
	}
}

// lock keeps two syncs from each writing their own insights.md over the other's.
func (r *run) lock() (unlock func(), err error) {
	if r.Memory != nil {
		if err := r.Memory.RequireFinished(); err != nil {
			return nil, err
		}
		return worktree.Lock(r.Memory)
	}
	if err := os.MkdirAll(r.StateDir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(r.StateDir, "worklog.lock"))
	return func() { _ = lock.Unlock() }, lock.Lock()
}

func (r *run) store(ctx context.Context, changes []knowledge.Change) error {
	for _, change := range changes {
		if err := writeFile(change); err != nil {
			return fault.Unexpected("write_failed", fmt.Sprintf("cannot write %s: %v", change.Path, err)).
				Reassure("the worklog was not changed").Hint("mend that, then run this again")
		}
	}
	if err := r.commit(); err != nil {
		return fault.From(err).Reassure("the files are written, and the worklog was not changed")
	}
	if err := r.db.Apply(ctx, r.updates); err != nil {
		return fault.Unexpected("update_failed", "cannot update the worklog: "+r.printable(err.Error())).
			Reassure("the files are written, and will not be written twice").Hint("mend that, then run this again")
	}
	return nil
}

func (r *run) unreadable(err error) error {
	hint := "set WORKLOG_DB to the worklog's file, or name it with --db"
	if r.Database.Postgres {
		hint = "check DATABASE_URL and the PG* variables, or name an SQLite file with --db"
	}
	return fault.Usage("bad_worklog", "cannot read the worklog: "+r.printable(err.Error())).Reassure("nothing was changed").Hint(hint)
}
