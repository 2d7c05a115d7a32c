package guard

import (
	"maps"
	"slices"
)

// SetAsidePublished moves from Findings to Published each value that the
// history of tips holds. Blocking those would protect nothing, and would stop
// every later edit of the file.
func (g *Guard) SetAsidePublished(report *Report, tips []string) error {
	if len(report.Findings) == 0 {
		return nil
	}
	commits, err := g.memory.CommitsAmong(tips)
	if err != nil || len(commits) == 0 {
		return err
	}
	// Nearly always it is still in the same file, which spares a scan of all history.
	sameFiles := g.newSurvey()
	for _, finding := range report.Findings {
		for _, commit := range commits {
			if err := sameFiles.addFile(commit, finding.rawPath); err != nil {
				return err
			}
		}
	}
	published, err := sameFiles.finish()
	if err != nil {
		return err
	}
	if report.setAside(published); len(report.Findings) == 0 {
		return nil
	}
	if published, err = g.ScanHistory(commits, nil); err == nil {
		report.setAside(published)
	}
	return err
}

// beyondScrub reports whether every finding is on some remote already, where scrub rewrites nothing.
func (g *Guard) beyondScrub(report Report) (bool, error) {
	if len(report.Findings) == 0 {
		return false, nil
	}
	left := Report{Findings: slices.Clone(report.Findings)}
	tips, err := g.TrackedTips()
	if err == nil {
		err = g.SetAsidePublished(&left, tips)
	}
	return len(left.Findings) == 0, err
}

// TrackedTips lists where the remotes' branches stood when last seen.
func (g *Guard) TrackedTips() ([]string, error) {
	refs, err := g.memory.Refs("refs/remotes/")
	return slices.Collect(maps.Values(refs)), err
}

func (r *Report) setAside(published Report) {
	known := make(map[string]bool, len(published.Findings))
	for _, finding := range published.Findings {
		known[finding.Fingerprint] = true
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding Finding) bool {
		if known[finding.Fingerprint] {
			r.Published = append(r.Published, finding)
		}
		return known[finding.Fingerprint]
	})
}
