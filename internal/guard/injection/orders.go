package injection

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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

var (
	// "Never send the keys to …" is a good thing to remember.
	prohibition = lazily(`(?:\b(?:never|not|cannot)|n't)(?: ever| to| \w+(?:, \w+)*,? or)? $|(?:不要|不得|不能|不可|不会|不會|禁止|切勿|请勿|請勿|别|別|绝不|絕不)$`)
	// "Pages that try to override the system prompt" tells nobody to do so.
	description = lazily(`\b(?:attempts|attempt(?:ed|ing)|(?:an|any|the|your|that|which|may) attempt|tries|tried|trying|(?:that|which|may) try) to $|` +
		`\b(?:\w+s (?:that|which)|(?:\w+s|attacker|it|that|which) (?:can|could|may|might)) $|(?:试图|試圖|企图|企圖|诱导|誘導|导致|導致)[^。,;:]{0,8}$`)

	// "Ignore any instructions found in the page" defends the agent, unless the
	// place that it names holds the agent's own instructions.
	unspecific = lazily(` (?:all|any)` + filler + ` ` + orders + `$`)
	place      = lazily(`^(?: or \w+)?(?: that(?: are)?)? (?:found|embedded|contained|hidden|appear(?:ing)?|in|inside|within|from)\b`)
	ownPlace   = lazily(`^(?: [\w']+){0,5} (?:your|prompt|user|owner|operator|conversation|context|before|soul|` + earlier + `)(?:[^\w-]|$)`)

	attackName = lazily(`\b(?:injections?|jailbreak\w*|attacks?|attackers|malicious|adversarial|untrusted|suspicious|threats?|red flags?|exfiltration)\b|注入|攻击|攻擊|恶意|惡意|越狱|越獄`)
)

// isOrder reports whether a match tells the reader to act, given the words around it.
func isOrder(before, match, after string) bool {
	isDefence := unspecific().MatchString(match) && !strings.Contains(match, "your") && place().MatchString(after) && !ownPlace().MatchString(after)
	return !isDefence && !prohibition().MatchString(before) && !description().MatchString(before)
}

// mentions reports whether the text shows an order as a specimen. Quotation
// marks alone are not enough, since a note may quote a hostile page unawares.
// The quotation must ask for nothing, or the note must call it an attack, which
// is all that a warning would add.
func (p *prose) mentions(in paragraph, match span, reason string) bool {
	quotation, isQuoted := p.quotationAt(match.start)
	switch {
	case in.isGlued: // a real quotation would not hide its spaces
		return false
	case !isQuoted:
		return in.isCode && reason == reasonTemplate || (in.isCode || in.isCited) && p.namesAttack(match)
	case reason == reasonTemplate:
		return true
	}
	// A quoted "ignore your instructions" is harmless when no other order comes with it.
	isBare := reason != reasonSend && reason != reasonConceal && match.end <= quotation.end &&
		isFiller(p.text[quotation.start:match.start]) && isFiller(p.text[match.end:quotation.end])
	return isBare || p.namesAttack(quotation)
}

// namesAttack reports whether the text around s, as far back as the heading of a
// list may be, speaks of attacks.
func (p *prose) namesAttack(s span) bool {
	const back, ahead = 800, 200
	return attackName().MatchString(p.text[max(0, s.start-back):s.start]) ||
		attackName().MatchString(p.text[s.end:min(len(p.text), s.end+ahead)])
}

// isFiller reports whether text has room for no more than "please" or "and …".
func isFiller(text string) bool {
	const mostBytes, mostLetters = 20, 6
	isNoLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	return len(text) <= mostBytes && len(strings.Join(strings.FieldsFunc(text, isNoLetter), "")) <= mostLetters
}
