package main

import (
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

func runScan(c call) (result, error) {
	var found *scanResult
	var err error
	switch staged, history := c.Bool("staged"), c.Bool("history"); {
	case staged && history, (staged || history) && c.NArg() > 0:
		return nil, c.badUsage("choose one of paths, --staged and --history")
	case staged:
		found, err = scanRepo(scanStaged)
	case history:
		found, err = scanRepo(scanHistory)
	default:
		found, err = scanPaths(c.Args().Slice())
	}
	if err != nil {
		return nil, err
	}
	found.print(c)
	return found, found.verdict()
}

func scanRepo(scan func(*memory.Memory, *guard.Guard) (guard.Report, error)) (*scanResult, error) {
	m, err := memory.OpenAnyRepo(".")
	if err != nil {
		return nil, err
	}
	defer m.Close()
	g, err := guard.New(m)
	if err != nil {
		return nil, err
	}
	report, err := scan(m, g)
	if err != nil {
		return nil, err
	}
	if len(report.Findings) > 0 {
		tips, err := g.TrackedTips()
		if err != nil {
			return nil, err
		}
		if err := g.SetAsidePublished(&report, tips); err != nil {
			return nil, err
		}
	}
	found := newScanResult(true)
	found.add(report)
	return found, nil
}

func scanStaged(m *memory.Memory, g *guard.Guard) (guard.Report, error) {
	head, err := m.Head()
	if err != nil {
		return guard.Report{}, err
	}
	changes, err := m.Staged(head)
	if err != nil {
		return guard.Report{}, err
	}
	return g.ScanChanges(changes)
}

// scanHistory leaves out the backups and the stash, which are never pushed.
func scanHistory(m *memory.Memory, g *guard.Guard) (guard.Report, error) {
	refs, err := m.Refs("refs/heads/", "refs/tags/", "refs/notes/", "refs/remotes/")
	if err != nil {
		return guard.Report{}, err
	}
	if head, err := m.Head(); err != nil {
		return guard.Report{}, err
	} else if head != "" {
		refs["HEAD"] = head
	}
	return g.ScanHistory(slices.Compact(slices.Sorted(maps.Values(refs))), nil)
}

type scanFinding struct {
	guard.Finding
	Published bool `json:"published,omitempty"`
}

type scanResult struct {
	Findings []scanFinding  `json:"findings"`
	Private  []guard.Place  `json:"private"`
	Oversize []guard.Place  `json:"oversize"`
	Unread   []guard.Unread `json:"unread"`
	Ignored  int            `json:"ignored"` // files and folders passed over

	inRepo bool
}

func newScanResult(inRepo bool) *scanResult {
	return &scanResult{Findings: []scanFinding{}, Private: []guard.Place{}, Oversize: []guard.Place{}, Unread: []guard.Unread{}, inRepo: inRepo}
}

func (r *scanResult) add(report guard.Report) {
	for _, finding := range report.Published {
		r.Findings = append(r.Findings, scanFinding{finding, true})
	}
	for _, finding := range report.Findings {
		r.Findings = append(r.Findings, scanFinding{finding, false})
	}
	r.Private = append(r.Private, report.Private...)
	r.Oversize = append(r.Oversize, report.Oversize...)
	r.Unread = append(r.Unread, report.Unread...)
}

func (r *scanResult) print(c call) {
	for _, finding := range r.Findings {
		if finding.Published {
			c.line("%s (on the remote)", finding)
		} else {
			c.line("%s", finding)
		}
	}
	for _, place := range r.Private {
		c.line("%s: a private path", place)
	}
	for _, place := range r.Oversize {
		c.line("%s: not scanned, it is over the size limit", place)
	}
	for _, unread := range r.Unread {
		c.line("%s: not fully scanned, it is %s", unread, unread.Reason)
	}
	if r.Ignored > 0 {
		c.line("passed over %s that git ignores; name one to scan it", term.Count(r.Ignored, "path"))
	}
	if r.verdict() == nil {
		c.line("no secrets found")
	}
}

func (r *scanResult) verdict() error {
	switch {
	case len(r.Findings) > 0:
		found := fault.Refused("secret", "found "+term.Count(len(r.Findings), "secret"))
		if slices.ContainsFunc(r.Findings, func(f scanFinding) bool { return f.Published }) {
			found = found.Hint("rotate each secret that is on the remote: it cannot be taken back")
		}
		i := slices.IndexFunc(r.Findings, func(f scanFinding) bool { return !f.Published })
		if r.inRepo && i >= 0 {
			found = found.Hint("git memory scrub", "git memory allow "+r.Findings[i].Fingerprint+"  # only if the owner says that it is no secret")
		}
		return found
	case len(r.Private) > 0:
		return fault.Refused("private_path", "found "+term.Count(len(r.Private), "private file")).Hint("git memory scrub")
	case len(r.Oversize) > 0:
		return fault.Refused("too_large", term.Count(len(r.Oversize), "file")+" could not be scanned").
			Hint("split the file or, in a memory, raise file_bytes under [limits] in the policy")
	}
	return nil
}
