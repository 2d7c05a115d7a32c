package memory

import (
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
)

const fetchKey = "remote." + Origin + ".fetch"

// OwnBranch is a memory's one branch on a remote that it shares with others, or "".
type OwnBranch string

// OwnBranchIn reads it from origin's refspec, so that it holds for plain git
// too, and for a clone that was made with --single-branch.
func OwnBranchIn(config *git.Config) OwnBranch {
	source, _, _ := strings.Cut(strings.TrimPrefix(config.Local().Get(fetchKey), "+"), ":")
	if branch := strings.TrimPrefix(source, "refs/heads/"); remote.IsShared(branch) && !strings.Contains(branch, "*") {
		return OwnBranch(branch)
	}
	return ""
}

// SetOwnBranch makes a plain fetch get that branch alone.
func (m *Memory) SetOwnBranch(branch OwnBranch) error {
	config, err := m.Config()
	if err != nil || OwnBranchIn(config) == branch {
		return err
	}
	return m.SetConfig(fetchKey, "+refs/heads/"+string(branch)+":"+Upstream{Remote: Origin, Branch: string(branch)}.TrackingRef())
}

// Shuns reports whether a ref of the named remote is none of this memory's
// business: another memory's branch anywhere, or any other branch of origin.
func (own OwnBranch) Shuns(remoteName, ref string) bool {
	branch, isBranch := strings.CutPrefix(ref, "refs/heads/")
	return own != "" && branch != string(own) && (remote.IsShared(branch) || remoteName == Origin && (isBranch || ref == "HEAD"))
}
