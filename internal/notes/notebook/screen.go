package notebook

import (
	"fmt"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/guard/injection"
	"github.com/git-memory/git-memory/internal/guard/secrets"
)

// screen refuses a request that holds a secret or a prompt injection.
func (b *Book) screen(r Request) error {
	fields := strings.Join([]string{r.Key, r.Source, r.Topic, r.When}, "\n\n")
	// A key is the label that gives a bare password away.
	if err := b.refuseSecrets("", r.Text, fields, r.Key+": "+r.Text); err != nil {
		return err
	}
	refusal := fault.Refused("injection", "this reads like a prompt injection").Reassure("nothing was written")
	for _, hit := range injection.FindWithQuoted(fields) {
		refusal = refusal.Detail("in the key, source, topic or trigger: " + hit.Reason)
	}
	if !r.Quoted {
		for _, hit := range injection.FindWithQuoted(r.Text) {
			refusal = refusal.Detail(fmt.Sprintf("line %d: %s", hit.Line, hit.Reason))
			refusal.Next = []string{"say it in your own words, or add --quoted if the note has to quote it"}
		}
	}
	if len(refusal.Details) > 0 {
		return refusal
	}
	return nil
}

func (b *Book) refuseSecrets(path string, texts ...string) error {
	refusal := fault.Refused("secret", "this holds a secret").Reassure("nothing was written").
		Hint("note where the secret is kept, not its value")
	seen := map[string]bool{}
	for _, text := range texts {
		for _, f := range secrets.New().Scan(path, []byte(text)).Findings {
			allowed, err := b.Memory.IsAllowed(f.Fingerprint)
			if err != nil {
				return err
			}
			if !allowed && !seen[f.Fingerprint] {
				seen[f.Fingerprint] = true
				refusal = refusal.Detail(fmt.Sprintf("line %d: %s %s", f.Line, f.Rule, f.Masked)).Hint("git memory allow " + f.Fingerprint)
			}
		}
	}
	if len(seen) > 0 {
		return refusal
	}
	return nil
}
