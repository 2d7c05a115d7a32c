// Package ruleset finds provider tokens with the rules that gitleaks maintains.
//
// Loading those rules the usual way takes longer than a whole commit should. So the first search only indexes their
// keywords, and a rule is decoded and compiled when its keyword first appears. Nothing is stored, so nothing goes stale.
package ruleset

import (
	"slices"
	"strings"
	"sync"
)

// A Match is the place of one token.
type Match struct {
	Rule       string
	Start, End int
	// ByName is set when only a vendor's name before the value marks it, and nothing in the value itself.
	ByName bool
}

// Find returns the tokens that lie in text[from:]. What comes before is context, where a vendor may be named.
func Find(text string, from int) []Match {
	var matches []Match
	for _, r := range defaultIndex().triggered(strings.Map(lowerASCII, text), from) {
		matches = append(matches, r.find(text, from)...)
	}
	return matches
}

// lowerASCII keeps offsets, as far as the text is valid UTF-8.
func lowerASCII(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r == '\uFFFD':
		return '?'
	}
	return r
}

type keyword struct {
	text string
	rule *rule
}

// An index holds keywords by a hash of their first two bytes.
type index [1024][]keyword

func slot(s string) int { return int(s[0]&31)<<5 | int(s[1]&31) }

var defaultIndex = sync.OnceValue(func() *index {
	ix := new(index)
	for _, r := range split(rulesTOML) {
		for _, word := range r.keywords() {
			ix[slot(word)] = append(ix[slot(word)], keyword{word, r})
		}
	}
	return ix
})

// triggered returns the rules whose keyword is where the rule needs it.
func (ix *index) triggered(lower string, from int) []*rule {
	var rules []*rule
	for i := range len(lower) - 1 {
		for _, k := range ix[slot(lower[i:])] {
			if strings.HasPrefix(lower[i:], k.text) && !slices.Contains(rules, k.rule) && (i >= from || k.rule.namesVendor()) {
				rules = append(rules, k.rule)
			}
		}
	}
	return rules
}
