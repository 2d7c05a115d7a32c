package memory

import (
	"cmp"
	"slices"
	"strings"
)

// Origin is the name of the remote that init sets.
const Origin = "origin"

// Upstream is where the current branch syncs to.
type Upstream struct {
	Local  string // this device's branch; "" on a detached HEAD
	Remote string // "" when there is none
	Branch string // the branch on the remote
	URL    string // as configured: it may hold a password
}

// Upstream follows the branch's own setting, or else picks origin or the only remote.
func (m *Memory) Upstream() (Upstream, error) {
	local, errBranch := m.Branch()
	config, errConfig := m.Config()
	if err := cmp.Or(errBranch, errConfig); err != nil {
		return Upstream{}, err
	}
	up := Upstream{Local: local, Branch: local}
	remotes := config.Subsections("remote", "url")
	switch named := config.Get("branch." + local + ".remote"); {
	case slices.Contains(remotes, named):
		up.Remote = named
		up.Branch = cmp.Or(strings.TrimPrefix(config.Get("branch."+local+".merge"), "refs/heads/"), local)
	case slices.Contains(remotes, Origin):
		up.Remote = Origin
	case len(remotes) == 1:
		up.Remote = remotes[0]
	default:
		return up, nil
	}
	up.URL = config.All("remote." + up.Remote + ".url")[0]
	return up, nil
}

// Name is the remote branch as people write it, such as "origin/main".
func (u Upstream) Name() string { return u.Remote + "/" + u.Branch }

// TrackingRef holds the remote branch's commit as it was last let in.
func (u Upstream) TrackingRef() string { return "refs/remotes/" + u.Name() }

// SetUpstream makes a bare `git pull` and `git push` use the remote branch.
func (m *Memory) SetUpstream(u Upstream) error {
	config, err := m.Config()
	if err != nil {
		return err
	}
	for _, setting := range [][2]string{{".remote", u.Remote}, {".merge", "refs/heads/" + u.Branch}} {
		if key := "branch." + u.Local + setting[0]; config.Get(key) != setting[1] {
			if err := m.SetConfig(key, setting[1]); err != nil {
				return err
			}
		}
	}
	return nil
}
