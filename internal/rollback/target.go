package rollback

import (
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/when"
)

// A target is the version to go back to.
type target struct {
	commit   string
	time     time.Time
	warnings []string
}

// findTarget reads --to. A tag or a commit goes before a date that is spelt the same.
func findTarget(m *memory.Memory, o Options, now time.Time) (target, error) {
	text := o.To
	span, isDate := when.ParsePoint(text, now)
	for _, revision := range []string{memory.BackupRefs + text, text} {
		id, err := m.FindCommit(revision)
		if err != nil {
			return target{}, err
		} else if id == "" {
			continue
		}
		commit, err := m.Objects.Read(id, git.NoLimit)
		found := target{commit: id, time: commit.Written()}
		if isDate {
			found.warnings = []string{text + " names a version, so it was not read as a date; for the date, give --to " + lastInstant(span).Format(time.RFC3339)}
		}
		return found, err
	}
	switch {
	case !isDate:
		return target{}, badTarget("there is no version or backup "+text+", and it is no date such as yesterday, tuesday or 2026-03-10").
			Hint(o.versions(o.namesFolder(m)), "git memory backups")
	case span.From.After(now):
		return target{}, badTarget(text + " has not come yet").Hint(o.versions(o.namesFolder(m)))
	}
	return stateAt(m, o, lastInstant(span), now)
}

func lastInstant(span when.Span) time.Time {
	if span.To.After(span.From) {
		return span.To.Add(-time.Nanosecond)
	}
	return span.To
}

func badTarget(problem string) *fault.Error {
	return fault.Usage("bad_revision", problem).Reassure("nothing was changed")
}
