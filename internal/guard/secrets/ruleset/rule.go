package ruleset

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

// Pieces that gitleaks builds its patterns from.
const (
	anyIdentifier = `[\w.-]{0,50}?`
	assignment    = `(?:=|>|:{1,3}=|\|\||:|=>|\?=|,)`
	codeEdge      = `(?:[\x60'"\s;]|\\[nr]|$)`
)

// proseEdge ends a token at a comma, a bracket or a Chinese character too.
const proseEdge = `(?:[^A-Za-z0-9]|$)`

// A rule is one [[rules]] table, still as TOML until it is needed.
type rule struct {
	id, source string

	once    sync.Once
	spec    spec
	pattern *regexp.Regexp // nil for a rule that applies only to certain kinds of source file
}

type spec struct {
	Regex       string
	Path        string
	Entropy     float64
	SecretGroup int
}

// split cuts the rule set into the rules that suit prose.
func split(config string) []*rule {
	var rules []*rule
	for _, source := range strings.Split(config, "\n[[rules]]\n")[1:] {
		source, _, _ = strings.Cut(source, "\n[[rules.allowlists]]")
		if id := between(source, `id = "`, `"`); suitsProse(id) {
			rules = append(rules, &rule{id: id, source: source})
		}
	}
	return rules
}

// suitsProse leaves out public identifiers, and the kinds that package detect reads with more care.
func suitsProse(id string) bool {
	readByDetect := []string{"generic-api-key", "curl-auth-header", "curl-auth-user", "private-key", "jwt"}
	public := []string{"-client-id", "-access-id", "-api-id", "-pub-key", "-pub-api-key", "-public-key"}
	return !slices.Contains(readByDetect, id) && !slices.ContainsFunc(public, func(end string) bool { return strings.HasSuffix(id, end) })
}

func between(s, before, after string) string {
	_, s, _ = strings.Cut(s, before)
	s, _, _ = strings.Cut(s, after)
	return s
}

func (r *rule) keywords() []string {
	var words []string
	for i, part := range strings.Split(between(r.source, "\nkeywords = [", "]"), `"`) {
		if i%2 == 1 {
			words = append(words, part)
		}
	}
	return words
}

func (r *rule) namesVendor() bool { return strings.Contains(r.source, assignment) }

// compile panics on a bad rule: the rule set is fixed at build time, and a test compiles all of it.
func (r *rule) compile() {
	if _, err := toml.Decode(r.source, &r.spec); err != nil {
		panic(fmt.Sprintf("rule %s: %v", r.id, err))
	}
	if r.spec.Path == "" {
		r.pattern = regexp.MustCompile(strings.NewReplacer(anyIdentifier, "", codeEdge, proseEdge).Replace(r.spec.Regex))
	}
}

func (r *rule) find(text string, from int) []Match {
	if r.once.Do(r.compile); r.pattern == nil {
		return nil
	}
	var matches []Match
	for _, groups := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
		start, end := r.secret(groups)
		if start >= from && entropy(text[start:end]) >= r.spec.Entropy {
			matches = append(matches, Match{Rule: r.id, Start: start, End: end, ByName: groups[0] < start-1})
		}
	}
	return matches
}

// secret picks the group that holds the value. A short group holds only a part of it, such as its prefix.
func (r *rule) secret(groups []int) (start, end int) {
	const shortest = 15
	for g := 2 * max(r.spec.SecretGroup, 1); g < len(groups); g += 2 {
		if groups[g+1]-groups[g] >= shortest {
			return groups[g], groups[g+1]
		}
	}
	return groups[0], groups[1]
}

// entropy is Shannon's, in bits per byte.
func entropy(s string) float64 {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	var bits float64
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			bits -= p * math.Log2(p)
		}
	}
	return bits
}
