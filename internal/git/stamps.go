package git

import (
	"strconv"
	"strings"
	"time"
)

// EachCommit reads the commits that tip reaches and known, which may be "", does not. Children come first.
// visit must not use the repo.
func (r *Repo) EachCommit(tip, known string, visit func(commit Object)) error {
	ids, err := r.Commits([]string{tip}, []string{known})
	if err != nil {
		return err
	}
	return r.Objects.ReadEach(ids, NoLimit, func(_ int, commit Object) error {
		visit(commit)
		return nil
	})
}

// Written is a commit's author date, which a rebase keeps. It is zero if it cannot be read.
func (o Object) Written() time.Time {
	author := o.Header("author")
	stamp, _, _ := strings.Cut(strings.TrimSpace(author[strings.LastIndexByte(author, '>')+1:]), " ")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || time.Unix(seconds, 0).Year() > 9999 { // JSON has no such year
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}
