package setup

import (
	"context"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/relocation"
	"github.com/git-memory/git-memory/internal/worktree"
)

// noticePatience bounds the wait for an old remote, which may be gone.
const noticePatience = 30 * time.Second

// LeaveNotice says where the memories in some folders have gone, on the remote that they have left, whose URL
// it returns. With all, the notice is of every memory there.
func LeaveNotice(folders []string, all bool) (former string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), noticePatience)
	defer cancel()
	defer remote.HangUpWith(ctx)()
	for _, folder := range folders {
		if former, err = announceOnce(folder, former, all); err != nil {
			return remote.Shown(former), err
		}
	}
	if former == "" {
		return "", fault.Usage("usage", "no remote that this device synced with has been left, so there is nowhere to leave a notice").Hint("git memory status")
	}
	return remote.Shown(former), nil
}

// announceOnce leaves the notice, unless an earlier folder has left it at noticeURL. It returns the URL that has one.
func announceOnce(folder, noticeURL string, all bool) (string, error) {
	m, err := memory.Open(folder)
	if err != nil {
		return noticeURL, err
	}
	defer m.Close()
	unlock, err := worktree.Lock(m)
	if err != nil {
		return noticeURL, err
	}
	defer unlock()
	switch former, _ := relocation.Former(m); {
	case former != "" && noticeURL == "":
		return former, relocation.Announce(m, all)
	case former != "" && remote.Same(former, noticeURL):
		return noticeURL, relocation.MarkAnnounced(m)
	}
	return noticeURL, nil
}

// readNotice warns a device that has joined a remote which the others have left.
func (j *joiner) readNotice() error {
	up, err := j.Upstream()
	if err != nil {
		return err
	}
	seen, err := relocation.Look(j.Memory, up)
	if err != nil {
		return err
	}
	if seen.Move != nil {
		j.result.Memory.Warnings = slices.Insert(j.result.Memory.Warnings, 0, seen.Move.Warning())
	}
	return seen.Save(j.Memory)
}
