package relocation

import (
	"cmp"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
)

// travels are the remotes that this device has moved the memory away from.
type travels struct {
	// Left are those that it had synced with, the latest last.
	Left []string `json:"left"`
	// Announced says that the latest has a notice from this device, and Followed that it had one from another.
	Announced bool `json:"announced,omitempty"`
	Followed  bool `json:"followed,omitempty"`
	// Returned says that the memory is back on one of them, whose notice has yet to be cleared.
	Returned bool `json:"returned,omitempty"`
}

var travelsRecord = memory.Record[travels]{Name: "travels.json", Version: 1}

// Depart records that the memory's remote is about to become url.
func Depart(m *memory.Memory, url string) error {
	up, errUpstream := m.Upstream()
	config, errConfig := m.Config()
	t, errTravels := travelsRecord.Load(m)
	known, errKnown := m.Objects.Resolve(up.TrackingRef())
	if err := cmp.Or(errUpstream, errConfig, errTravels, errKnown); err != nil || remote.SameRepo(config, up.URL, url) {
		return err
	}
	isTarget := func(other string) bool { return remote.SameRepo(config, other, url) }
	// A device that only tried another URL has not moved, and must not clear the notice of one that has.
	synced := known != ""
	if slices.ContainsFunc(t.Left, isTarget) {
		t = travels{Left: slices.DeleteFunc(t.Left, isTarget), Returned: synced || t.Announced, Followed: true}
	} else {
		t.Returned = false
	}
	if synced {
		move := Known(m, up).Move
		t.Left, t.Announced, t.Followed = append(t.Left, remote.Plain(up.URL)), false, move != nil && isTarget(move.To)
	}
	return travelsRecord.Save(m, t)
}

// Former is the remote that the memory has left, or "". unaware says that the devices there have not been told.
func Former(m *memory.Memory) (url string, unaware bool) {
	t, _ := travelsRecord.Load(m)
	if len(t.Left) == 0 {
		return "", false
	}
	return t.Left[len(t.Left)-1], !t.Announced && !t.Followed
}

// Announce leaves a notice on the former remote, of this memory or of all that share it. The caller holds the lock.
func Announce(m *memory.Memory, all bool) error {
	up, errUpstream := m.Upstream()
	device, errDevice := m.Device()
	if err := cmp.Or(errUpstream, errDevice); err != nil {
		return err
	}
	defer remote.ForgetFetch(m.Repo)
	former, _ := Former(m)
	if err := amend(m, former, up.Branch, "Say where the memory has moved", func(moves map[string]Move) {
		scope := scopes(up.Branch)[0]
		if all {
			scope = remote.SharedPrefix
		}
		moves[scope] = Move{To: remote.Public(up.URL), Device: device, Time: time.Now().UTC().Truncate(time.Second)}
	}); err != nil {
		return err
	}
	return MarkAnnounced(m)
}

// MarkAnnounced records that the former remote has a notice that covers this memory.
func MarkAnnounced(m *memory.Memory) error {
	t, err := travelsRecord.Load(m)
	t.Announced = true
	return cmp.Or(err, travelsRecord.Save(m, t))
}
