package dynamic

import (
	"fmt"
	"strings"

	"github.com/git-memory/git-memory/internal/dynamic/layout"
	"github.com/git-memory/git-memory/internal/dynamic/python"
	"github.com/git-memory/git-memory/internal/dynamic/record"
	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// refuseUnsyncable fails for a transaction that the guard would not let into a
// commit. The log never changes, so such a file would block every later sync.
func (s *Store) refuseUnsyncable(t *record.Transaction) error {
	limits, err := s.limits()
	if err != nil {
		return err
	}
	file := python.Dump(t, python.Indented)
	if int64(len(file)) > limits.FileBytes {
		return overLimit("the file that would store this change", limits.FileBytes, "bytes", "file_bytes")
	}
	if len(t.Builds) > 0 {
		return nil // a build stores only ids that are stored already
	}
	finding, err := s.firstSecret(layout.LogFile(t.ID), file)
	if finding == nil {
		return err
	}
	return python.ValueError("refused: this would store a secret (%s, %s); nothing was changed; "+
		"take it out or, for a false alarm in a memory repo, run: git memory allow %s", finding.Rule, finding.Masked, finding.Fingerprint)
}

// warnOfSecrets names the migrated files that the guard will not let into a
// commit. Refusing them would leave the owner no command to mend them with.
func (s *Store) warnOfSecrets(heads []record.Head) error {
	for _, head := range heads {
		finding, err := s.firstSecret(head.HeadFile(), python.Dump(head, python.Indented))
		if err != nil {
			return err
		}
		if finding != nil {
			s.warn(fmt.Sprintf("%s holds a secret from the old database (%s, %s) and cannot sync until you replace it",
				s.folder.Path(head.HeadFile()), finding.Rule, finding.Masked))
		}
	}
	return nil
}

// firstSecret scans a stored file as the guard will, and then its strings as
// their author wrote them, since JSON's escapes can hide a secret's shape.
func (s *Store) firstSecret(name string, file []byte) (*secrets.Finding, error) {
	scanner := secrets.New()
	findings := scanner.Scan(layout.Store+"/"+name, file).Findings
	var document python.Value
	if document.UnmarshalJSON(file) == nil {
		findings = append(findings, scanner.Scan("", []byte(strings.Join(document.Strings(), "\n\n"))).Findings...)
	}
	for _, finding := range findings {
		if allowed, err := s.allowed(finding.Fingerprint); err != nil {
			return nil, err
		} else if !allowed {
			return &finding, nil
		}
	}
	return nil, nil
}
