package history_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/history"
	"github.com/git-memory/git-memory/internal/testkit"
)

// A repo is a memory whose commits are an hour apart.
type repo struct {
	*testkit.Device
	now time.Time
}

// tree maps paths to their content, or to "" for a file to delete.
type tree map[string]string

func newRepo(t *testing.T, first tree) *repo {
	t.Helper()
	r := &repo{testkit.NewDevice(t, "laptop"), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}
	r.Git("init", "--initial-branch=main").OK()
	if first != nil {
		r.commit(first)
	}
	return r
}

// commit also ends a merge. It returns the commit's time.
func (r *repo) commit(files tree) time.Time {
	r.T.Helper()
	for path, content := range files {
		if r.Remove(path); content != "" {
			r.Write(path, content)
		}
	}
	r.now = r.now.Add(time.Hour)
	date := r.now.Format(time.RFC3339)
	r.With("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date).Commit("Write\n\nDevice: laptop", "--allow-empty")
	return r.now
}

// merge commits on two branches, and merges them to these files. It returns the merge's time.
func (r *repo) merge(mine, theirs, result tree) time.Time {
	r.T.Helper()
	r.Git("switch", "-C", "theirs").OK()
	r.commit(theirs)
	r.Git("switch", "main").OK()
	r.commit(mine)
	r.Git("merge", "--no-commit", "theirs") // it may stop for a conflict
	return r.commit(result)
}

func (r *repo) open() *memory.Memory {
	r.T.Helper()
	m, err := memory.OpenAnyRepo(r.Dir)
	r.check(err)
	r.T.Cleanup(m.Close)
	return m
}

func (r *repo) log(q history.Query) *history.Log {
	r.T.Helper()
	log, err := history.Read(r.open(), q)
	r.check(err)
	return log
}

func (r *repo) tells(q history.Query, want ...string) {
	r.T.Helper()
	var got []string
	for _, change := range r.log(q).Changes {
		got = append(got, brief(change.Edit))
	}
	r.same(got, want)
}

func brief(e history.Edit) string {
	return strings.Join(strings.Fields(fmt.Sprint(e.Change, " ", e.Path, " ", e.Old, " / ", e.Text, e.Unread)), " ")
}

func (r *repo) same(got, want []string) {
	r.T.Helper()
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		r.T.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (r *repo) check(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

func since(t time.Time) history.Query { return history.Query{From: t} }
