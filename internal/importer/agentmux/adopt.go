package agentmux

import (
	"context"
	"fmt"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
)

const previewLength = 60

// Adoption says which of the waiting versions the owner means.
type Adoption struct {
	// Sources defaults to every import that was made on this machine.
	Sources []Source
	// Picks are ids from the list, AgentMux's row ids, or file names.
	Picks []string
	All   bool
	// Show returns the text of the picked versions, and imports none.
	Show bool
}

// Candidate is a version on the adoption list. Secrets are cut out of its text.
type Candidate struct {
	Entry
	Preview string `json:"preview"`
	Content string `json:"content,omitempty"`
}

// AdoptReport is what Adopt did. Candidates is filled when it imported nothing by request.
type AdoptReport struct {
	Report
	Candidates []Candidate `json:"candidates"`
}

// Adopt lists the unproven versions that the history lacks, or imports those
// that were picked. The list is read from the stores each time, so no copy of
// another agent's text is kept. The caller holds the lock.
func Adopt(ctx context.Context, m *memory.Memory, a Adoption) (AdoptReport, error) {
	sources, err := a.sources(m)
	if err != nil {
		return AdoptReport{}, err
	}
	s, err := begin(m)
	if err != nil {
		return AdoptReport{}, err
	}
	defer s.end()
	found, stores, err := s.gather(ctx, sources...)
	if err == nil && len(sources) > 0 {
		err = requireReadable(stores, sources[0])
	}
	if err != nil {
		return AdoptReport{}, err
	}
	proven, waiting := sortOut(found.versions, (*version).isProven)
	report := AdoptReport{Report: found.report(stores, len(proven), len(waiting)), Candidates: []Candidate{}}
	picked, err := s.pick(waiting, a.Picks)
	if err != nil {
		return AdoptReport{}, err
	}
	if a.Show || !a.All && len(a.Picks) == 0 {
		report.Candidates, err = s.describe(ctx, picked, a.Show)
		return report, err
	}
	move, err := s.prepare(ctx, picked, &report.Report)
	if err != nil || report.Imported == 0 {
		return report, err
	}
	report.AwaitingAdoption -= report.Imported
	return report, s.draft.Publish(move)
}

func (a Adoption) sources(m *memory.Memory) ([]Source, error) {
	if len(a.Sources) > 0 {
		return a.Sources, nil
	}
	records, err := readRecords(m)
	sources := make([]Source, len(records))
	for i, r := range records {
		sources[i] = r.Source
	}
	return sources, err
}

// pick returns the versions that names select, or all where there is no name.
func (s *session) pick(waiting []*version, names []string) ([]*version, error) {
	if len(names) == 0 {
		return waiting, nil
	}
	matched := map[string]bool{}
	for _, name := range names {
		matched[name] = false
	}
	picked := slices.DeleteFunc(slices.Clone(waiting), func(v *version) bool {
		wanted := false
		for _, name := range []string{v.id(), v.row, v.file} {
			if _, named := matched[name]; named {
				matched[name], wanted = true, true
			}
		}
		return !wanted
	})
	for _, name := range names {
		if !matched[name] {
			return nil, fault.Usage("not_found", fmt.Sprintf("%q is not on the adoption list", s.printable(name))).
				Reassure("nothing was imported").Hint("git memory adopt")
		}
	}
	return picked, nil
}

func (s *session) describe(ctx context.Context, versions []*version, inFull bool) ([]Candidate, error) {
	candidates := make([]Candidate, len(versions))
	for i, v := range versions {
		if candidates[i].Entry = s.entry(v); v.content == nil {
			continue
		}
		content, err := readAll(v.content)
		if err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// Redact first: half of a secret would not be recognised.
		text := s.printable(string(content))
		candidates[i].Preview = fmt.Sprintf("%.*s", previewLength, memory.OneLine(text))
		if inFull {
			candidates[i].Content = text
		}
	}
	return candidates, nil
}
