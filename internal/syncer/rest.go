package syncer

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/relocation"
)

// Of many memories, most have not changed since their last sync. A sync that leaves
// one at rest records that, so the next can tell with one process that it still is.

// Rest is the state of a memory that is in step with its remote, with nothing awaiting the owner.
type Rest struct {
	Head string `json:"head"`
	Plan Plan   `json:"plan"`
	// SetUp is a digest of the git directory's settings and hooks, and of the steps that are half done in it.
	SetUp string `json:"set_up"`
	// Notice is what the remote said of a move.
	Notice relocation.Seen `json:"notice,omitzero"`
}

var restRecord = memory.Record[Rest]{Name: "rest.json", Version: 1}

// RecordRest follows a sync that has succeeded. It returns what awaits the owner.
func RecordRest(m *memory.Memory, plan Plan) (Pending, error) {
	pending, err := Review(m)
	if err != nil || pending.Count() > 0 {
		return pending, err
	}
	rest := Rest{Plan: Plan{Remote: plan.Remote, RemoteName: plan.RemoteName, Branch: plan.Branch, Direction: "none"}, SetUp: setUpDigest(m)}
	up, err := m.Upstream()
	if rest.Notice = relocation.Known(m, up); err != nil || relocation.HasReturned(m) {
		return pending, err
	}
	if rest.Head, err = m.Objects.Resolve(memory.Upstream{Remote: plan.RemoteName, Branch: plan.Branch}.TrackingRef()); err != nil {
		return pending, err
	}
	return pending, restRecord.Save(m, rest)
}

// StillAtRest returns the record if nothing on this device has changed since, or else nil.
func StillAtRest(m *memory.Memory) *Rest {
	rest, err := restRecord.Load(m)
	if err != nil || rest.SetUp != setUpDigest(m) {
		return nil
	}
	if head, clean, _ := m.Glance(); !clean || head != rest.Head {
		return nil
	}
	return &rest
}

// Matches reports whether the remote at url, as listed, is where the record left it.
func (r *Rest) Matches(url string, listed remote.Listing) bool {
	return r != nil && remote.Same(r.Plan.Remote, remote.Shown(url)) && listed.Branches[r.Plan.Branch] == r.Head && listed.Notice == r.Notice.Commit
}

func setUpDigest(m *memory.Memory) string {
	digest := sha256.New()
	fmt.Fprintln(digest, m.Merging(), m.Rebasing(), m.Picking())
	paths := []string{filepath.Join(m.Dir, "HEAD"), filepath.Join(m.CommonDir, "config")}
	for _, folder := range []string{"info", "hooks", "memory-hooks"} {
		entries, _ := os.ReadDir(filepath.Join(m.CommonDir, folder)) // a missing folder changes the digest too
		for _, entry := range entries {
			paths = append(paths, filepath.Join(m.CommonDir, folder, entry.Name()))
		}
	}
	links, _ := m.IgnoredLinks() // git would not show the files that take the place of one
	for _, link := range links {
		target, _ := os.Readlink(m.Path(link))
		fmt.Fprintln(digest, link, target)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(digest, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
