package agentmux

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
)

// ImportReport is what Import did.
type ImportReport struct {
	Source
	Report
	AlreadyImported bool `json:"already_imported"`
	// OtherAgents is set when the stores have no row of this agent.
	OtherAgents []string `json:"other_agents,omitempty"`
}

// Import adds an agent's proven versions to the history, all of them or none.
// It does so once on this machine, unless again is set. The caller holds the lock.
func Import(ctx context.Context, m *memory.Memory, source Source, again bool) (ImportReport, error) {
	if err := requireBranch(m); err != nil {
		return ImportReport{}, err
	}
	done, err := wasImported(m, source.Agent)
	if err != nil {
		return ImportReport{}, err
	}
	s, err := begin(m)
	if err != nil {
		return ImportReport{}, err
	}
	defer s.end()
	found, stores, err := s.gather(ctx, source)
	if err != nil {
		return ImportReport{}, err
	}
	chosen, waiting := sortOut(found.versions, s.vouchedFor())
	report := ImportReport{Source: source, Report: found.report(stores, len(chosen), len(waiting)), AlreadyImported: done && !again}
	if report.AlreadyImported {
		return report, nil
	}
	if err := requireReadable(stores, source); err != nil {
		return ImportReport{}, err
	}
	// A mistyped id must not use up the one import.
	if !slices.ContainsFunc(stores, func(store Store) bool { return store.Rows > 0 }) {
		for _, agent := range slices.Compact(slices.Sorted(slices.Values(found.agents))) {
			report.OtherAgents = append(report.OtherAgents, s.printable(memory.OneLine(agent)))
		}
		return report, nil
	}
	move, err := s.prepare(ctx, chosen, &report.Report)
	if err != nil {
		return ImportReport{}, err
	}
	record, err := s.draftRecord(source, move.To)
	if err != nil {
		return ImportReport{}, err
	}
	return report, s.draft.Publish(move, record)
}

func (g gathered) report(stores []Store, chosen, waiting int) Report {
	return Report{
		AwaitingAdoption: waiting, Duplicates: g.duplicates + len(g.versions) - chosen - waiting,
		InvalidNames: g.invalid, HeldBack: []Held{}, Stores: stores,
	}
}

// sortOut keeps the earliest trusted row of each version. A version with no
// such row waits, as its earliest row.
func sortOut(versions []*version, isTrusted func(*version) bool) (chosen, waiting []*version) {
	seen := make(map[key]bool, len(versions))
	for _, v := range versions {
		if !seen[v.key] && isTrusted(v) {
			seen[v.key], chosen = true, append(chosen, v)
		}
	}
	for _, v := range versions {
		if !seen[v.key] {
			seen[v.key], waiting = true, append(waiting, v)
		}
	}
	return chosen, waiting
}

// vouchedFor trusts a proven row, and any row that the folder's file of that name equals.
func (s *session) vouchedFor() func(*version) bool {
	onDisk := map[string]string{}
	return func(v *version) bool {
		if v.isProven() {
			return true
		}
		if _, looked := onDisk[v.file]; !looked {
			onDisk[v.file] = s.blobOnDisk(v.file)
		}
		return onDisk[v.file] == v.blob
	}
}

// blobOnDisk is "" for a file that cannot be read, which proves nothing.
func (s *session) blobOnDisk(file string) string {
	if info, err := os.Stat(s.memory.Path(file)); err != nil || !info.Mode().IsRegular() || info.Size() > s.sizeLimit {
		return ""
	}
	content, err := os.ReadFile(s.memory.Path(file))
	if err != nil {
		return ""
	}
	return blobID(s.draft.UsesSHA256(), content)
}

func requireReadable(stores []Store, source Source) error {
	if slices.ContainsFunc(stores, func(store Store) bool { return store.Problem == "" }) {
		return nil
	}
	failure := fault.Usage("no_store", "there is no AgentMux store that can be read under "+filepath.Dir(source.Shared))
	for _, store := range stores {
		failure = failure.Detail(store.Path + ": " + store.Problem)
	}
	return failure.Reassure("nothing was imported").Hint("name the AgentMux home with --home DIR")
}
