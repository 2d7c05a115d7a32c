package agentmux

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

const (
	recordRefs    = "refs/memory/agentmux/"
	recordVersion = 1
)

// record says that an agent was imported on this machine. It is a blob under a
// local ref, so it is set together with the branch, and changes no file.
type record struct {
	Version int `json:"version"`
	Source
	// Commit is where the import left the branch.
	Commit string `json:"commit"`
}

func recordRef(agent string) string {
	sum := sha256.Sum256([]byte(agent))
	return fmt.Sprintf("%s%x", recordRefs, sum[:8])
}

func (s *session) draftRecord(source Source, commit string) (update git.RefUpdate, err error) {
	content, err := json.Marshal(record{recordVersion, source, commit})
	if err != nil {
		return update, err
	}
	update.Ref = recordRef(source.Agent)
	if update.From, err = s.memory.Objects.Resolve(update.Ref); err == nil {
		update.To, err = s.draft.WriteBlob(content)
	}
	return update, err
}

func readRecords(m *memory.Memory) ([]record, error) {
	refs, err := m.Refs(recordRefs)
	if err != nil {
		return nil, err
	}
	var records []record
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		blob, err := m.Objects.Read(refs[name], git.NoLimit)
		if err != nil {
			return nil, err
		}
		var r record
		if err := json.Unmarshal(blob.Data, &r); err != nil || r.Version != recordVersion {
			return nil, fault.Usage("bad_record", "the record of an earlier import is damaged, or from a newer git-memory").
				Hint("upgrade git-memory", "git update-ref -d "+term.ShellQuote(name)+"  # forget it: no version is imported twice")
		}
		records = append(records, r)
	}
	return records, nil
}

// wasImported is false again once the branch has lost the import, as after a reset.
func wasImported(m *memory.Memory, agent string) (bool, error) {
	records, err := readRecords(m)
	i := slices.IndexFunc(records, func(r record) bool { return r.Agent == agent })
	if i < 0 {
		return false, err
	}
	if records[i].Commit == "" {
		return true, nil
	}
	for _, name := range []string{records[i].Commit, "HEAD"} {
		if id, err := m.Objects.Resolve(name); err != nil || id == "" {
			return false, err
		}
	}
	return m.IsAncestor(records[i].Commit, "HEAD")
}
