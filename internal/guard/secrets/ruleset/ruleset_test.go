package ruleset

import (
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/zricethezav/gitleaks/v8/config"
)

// The rule set is cut up as text, for speed. This holds the result to a real
// parser, so an upgrade that changes the file's layout cannot lose a rule.
func TestEveryRuleIsIndexedAndCompiles(t *testing.T) {
	var parsed struct {
		Rules []struct {
			ID, Regex string
			Keywords  []string
		}
	}
	if _, err := toml.Decode(config.DefaultConfig, &parsed); err != nil {
		t.Fatal(err)
	}
	rules := map[string]*rule{}
	for _, r := range split(config.DefaultConfig) {
		rules[r.id] = r
	}
	for _, want := range parsed.Rules {
		if !suitsProse(want.ID) {
			continue
		}
		r := rules[want.ID]
		if r == nil {
			t.Fatalf("%s was lost", want.ID)
		}
		if r.once.Do(r.compile); r.spec.Regex != want.Regex {
			t.Errorf("%s has the pattern %q", r.id, r.spec.Regex)
		}
		if got := strings.Join(r.keywords(), " "); got != strings.Join(want.Keywords, " ") || got == "" && r.pattern != nil {
			t.Errorf("%s has the keywords %q, want %q", r.id, got, want.Keywords)
		}
		if r.pattern != nil && strings.Contains(r.pattern.String(), `\\[nr]|$)`) {
			t.Errorf("%s still ends only as a token in code does", r.id)
		}
	}
	if len(rules) < 200 {
		t.Errorf("only %d rules", len(rules))
	}
}
