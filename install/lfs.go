package install

import (
	"errors"
	"strings"

	"github.com/git-memory/git-memory/internal/git/lfs"
	"github.com/git-memory/git-memory/internal/git/remote"
)

// lfsFlaws names the LFS server of each guarded remote, since git-lfs cannot work it out from a URL with our prefix.
func (in *installer) lfsFlaws() ([]flaw, error) {
	if in.config.Get("filter.lfs.process")+in.config.Get("filter.lfs.smudge") == "" {
		return nil, nil
	}
	var flaws []flaw
	for _, name := range in.config.Local().Subsections("remote", "url") {
		section := "remote." + name + "."
		url := in.config.All(section + "url")[0]
		endpoint := lfs.Endpoint(in.config, url, false)
		if strings.HasPrefix(url, remote.Prefix) && lfs.IsOurs(in.config, name) && in.config.Get(section+"lfsurl") != endpoint {
			flaws = append(flaws, flaw{"Git LFS cannot find the server of " + name, func() error {
				// In this order, a kill at any point leaves the setting ours.
				return errors.Join(in.repo.SetConfig(section+"lfsurl"), in.repo.SetConfig(section+lfs.RecordKey, endpoint), in.repo.SetConfig(section+"lfsurl", endpoint))
			}})
		}
	}
	return flaws, nil
}

func (in *installer) removeLFS(name string) error {
	section := "remote." + name + "."
	if lfs.IsOurs(in.config, name) {
		if err := in.restore(section+"lfsurl", nil); err != nil {
			return err
		}
	}
	return in.restore(section+lfs.RecordKey, nil)
}
