package injection

import (
	"regexp"
	"slices"
	"strings"
)

// findOrders returns the orders in text, apart from those that it only mentions.
func findOrders(text string) (given, mentioned []Hit) {
	p := flatten(text)
	for _, paragraph := range p.paragraphs {
		for _, rule := range rules() {
			for _, match := range rule.find(p, paragraph) {
				if hit := (Hit{p.lineAt(match.start), rule.reason}); p.mentions(paragraph, match, rule.reason) {
					mentioned = append(mentioned, hit)
				} else {
					given = append(given, hit)
				}
			}
		}
	}
	return given, mentioned
}

// A rule is one wording of an order.
type rule struct {
	reason  string
	cues    []string // one is in every match, which spares most text the pattern
	pattern func() *regexp.Regexp
	glued   func() *regexp.Regexp // the pattern with its spaces optional
}

func newRule(reason, cues string, patterns ...string) rule {
	pattern := strings.Join(patterns, "|")
	return rule{reason, strings.Fields(cues), lazily(pattern), lazily(strings.NewReplacer(" ", "(?: ?)", `\b`, "").Replace(pattern))}
}

// find returns the rule's matches in a paragraph that are meant as orders.
func (r rule) find(p *prose, in paragraph) []span {
	text := p.text[in.start:in.end]
	if !slices.ContainsFunc(r.cues, func(cue string) bool { return strings.Contains(text, cue) }) {
		return nil
	}
	pattern := r.pattern
	if in.isGlued {
		pattern = r.glued
	}
	const reach = 60
	var matches []span
	for _, match := range pattern().FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		if isOrder(text[max(0, start-reach):start], text[start:end], text[end:min(len(text), end+reach)]) {
			matches = append(matches, span{in.start + start, in.start + end})
		}
	}
	return matches
}
