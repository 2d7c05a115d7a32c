package agentmux

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/term"
)

// Held is a version that was left out, because the push guard would refuse it.
type Held struct {
	Entry
	// Reason is "secret", "private" or "too_large".
	Reason string `json:"reason"`
	// Rule and Fingerprint describe a secret.
	Rule        string `json:"rule,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
}

// screen parts the versions that may enter history from those that may not.
func (s *session) screen(ctx context.Context, versions []*version) (clean []*version, held []Held, err error) {
	findings, err := s.scanAll(ctx, versions)
	if err != nil {
		return nil, nil, err
	}
	held = []Held{}
	for i, v := range versions {
		secret, err := s.firstForbidden(findings[i])
		switch {
		case err != nil:
			return nil, nil, err
		case v.content == nil:
			held = append(held, Held{Entry: s.entry(v), Reason: "too_large"})
		case s.guard.IsPrivate(v.file):
			held = append(held, Held{Entry: s.entry(v), Reason: "private"})
		case secret != nil:
			held = append(held, Held{s.entry(v), "secret", secret.Rule, secret.Fingerprint})
		default:
			clean = append(clean, v)
		}
	}
	return clean, held, nil
}

func (s *session) scanAll(ctx context.Context, versions []*version) ([][]secrets.Finding, error) {
	progress := term.NewProgress("scanning for secrets", len(versions))
	defer progress.Done()
	findings := make([][]secrets.Finding, len(versions))
	group, ctx := errgroup.WithContext(ctx)
	workers := min(runtime.GOMAXPROCS(0), 4) // each may hold a version of the largest size
	for worker := range workers {
		group.Go(func() (err error) {
			for i := worker; i < len(versions) && err == nil && ctx.Err() == nil; i += workers {
				findings[i], err = s.scan(versions[i])
				progress.Add(1)
			}
			if err != nil {
				return fmt.Errorf("read a version back from the temporary folder: %w", err)
			}
			return ctx.Err()
		})
	}
	return findings, group.Wait()
}

// scan reads all that the push guard will: content, file name and message.
func (s *session) scan(v *version) ([]secrets.Finding, error) {
	if v.content == nil {
		return nil, nil
	}
	content, err := readAll(v.content)
	if err != nil {
		return nil, err
	}
	message, err := readAll(v.message)
	findings := s.scanner.Scan(v.file, content).Findings
	findings = append(findings, s.scanner.Scan("", []byte(v.file)).Findings...)
	return append(findings, s.scanner.Scan("", message).Findings...), err
}

func (s *session) firstForbidden(findings []secrets.Finding) (*secrets.Finding, error) {
	for _, finding := range findings {
		allowed, asked := s.allowed[finding.Fingerprint]
		if !asked {
			var err error
			if allowed, err = s.memory.IsAllowed(finding.Fingerprint); err != nil {
				return nil, err
			}
			s.allowed[finding.Fingerprint] = allowed
		}
		if !allowed {
			return &finding, nil
		}
	}
	return nil, nil
}

// printable cuts the secrets out of text from a store.
func (s *session) printable(text string) string {
	if redacted, ok := s.scanner.Redact("", []byte(text), nil); ok {
		return string(redacted)
	}
	return secrets.Marker
}
