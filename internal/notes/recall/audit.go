package recall

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/notes/notebook"
)

// The audit log stays on this device, one recall to a line. It holds no entry's
// text. A full log becomes the old one, so it never needs pruning.
const (
	auditFile    = "recall.jsonl"
	oldAuditFile = "recall.old.jsonl"
	auditVersion = 1
	auditBytes   = 1 << 20
)

type record struct {
	Version    int         `json:"version"`
	ID         string      `json:"id"`
	Time       time.Time   `json:"time"`
	Query      string      `json:"query"`
	Candidates []candidate `json:"candidates"`
}

func log(m *memory.Memory, id, query string, candidates []candidate) error {
	const longestQuery = 300
	r := record{auditVersion, id, time.Now().UTC().Truncate(time.Second), shorten(query, longestQuery), slices.Clone(candidates)}
	for i := range r.Candidates {
		r.Candidates[i].Text, r.Candidates[i].Source = "", ""
	}
	line, err := json.Marshal(r)
	if err != nil {
		return err
	}
	path, err := m.CachePath(auditFile)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > auditBytes {
		old, _ := m.CachePath(oldAuditFile)
		_ = os.Rename(path, old) // if it fails, the log only grows
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// The line break comes first, so that a line cut short spoils only itself.
	_, err = file.Write(append([]byte("\n"), line...))
	return errors.Join(err, file.Close())
}

// A Ruling is one logged decision.
type Ruling struct {
	Recall string    `json:"recall"`
	Time   time.Time `json:"time"`
	Query  string    `json:"query"`
	Claim
	Factors Factors `json:"factors"`
}

// An Explanation is the logged decisions on an entry, newest first, or all those of one recall.
type Explanation struct {
	ID        string   `json:"id"`
	Decisions []Ruling `json:"decisions"`
}

// Explain reads the audit log for an entry's id or key, or a recall's id.
func Explain(book *notebook.Book, name string) (*Explanation, error) {
	const mostPerEntry = 5
	explanation := &Explanation{ID: name, Decisions: []Ruling{}}
	e, unknown := book.Find(name, "")
	if unknown == nil {
		explanation.ID = e.ID
	} else if !fault.Is(unknown, "no_such_entry") {
		return nil, unknown
	}
	for _, r := range slices.Backward(readLog(book.Memory)) {
		for _, c := range r.Candidates {
			if r.ID == name || c.ID == explanation.ID && len(explanation.Decisions) < mostPerEntry {
				explanation.Decisions = append(explanation.Decisions, Ruling{r.ID, r.Time, r.Query, c.Claim, c.Factors})
			}
		}
		if r.ID == name {
			return explanation, nil
		}
	}
	if len(explanation.Decisions) == 0 && unknown != nil {
		return nil, unknown
	}
	return explanation, nil
}

func readLog(m *memory.Memory) []record {
	var records []record
	for _, name := range []string{oldAuditFile, auditFile} {
		path, _ := m.CachePath(name)
		content, _ := os.ReadFile(path) // a cache may be deleted at any time
		for line := range bytes.Lines(content) {
			var r record
			if json.Unmarshal(line, &r) == nil && r.Version == auditVersion {
				records = append(records, r)
			}
		}
	}
	return records
}
