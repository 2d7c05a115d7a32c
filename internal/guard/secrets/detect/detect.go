// Package detect finds credentials in plain UTF-8 text.
//
// Two quick passes pick the few places worth reading. One looks for long runs of token characters, which may be a
// provider's token. The other looks for cues such as "password", "密钥" or "://", and reads the words around them.
// Each place is read within a fixed reach, so time is linear in the text.
package detect

import (
	"cmp"
	b64 "encoding/base64"
	"slices"
	"strings"
)

// A Span is a range of bytes in the text.
type Span struct{ Start, End int }

// A Rank says how exactly a rule knows a value's edges. Where matches overlap, the lowest rank wins.
type Rank int

const (
	rankKey Rank = iota
	rankToken
	rankSyntax
	rankLabel
	rankShape
	rankPlace
)

// A Match is one credential.
type Match struct {
	Span
	Rule  string
	Value string
	Rank  Rank
}

// IsToken reports whether the value is a provider's token, whose first characters only name the provider.
func (m Match) IsToken() bool { return m.Rank == rankToken || m.Rule == rulePrefixed }

// Find returns the credentials in text, in order, and the spans that may be base64 or hex for other text.
func Find(text string) (matches []Match, encoded []Span) {
	f := finder{text: text}
	f.readRuns()
	f.readCues()
	// A harmless token goes last, so that it first displaces the weaker readings of its parts.
	matches = withoutOverlaps(slices.DeleteFunc(f.matches, f.isHarmlessValue))
	return slices.DeleteFunc(matches, f.isHarmlessToken), f.encoded
}

// withoutOverlaps sorts matches and keeps the best of those that overlap: the lowest rank, then the widest, then the first.
func withoutOverlaps(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Rank, b.Rank), cmp.Compare(b.End, a.End))
	})
	kept := matches[:0]
	for _, m := range matches {
		last := len(kept) - 1
		switch {
		case last < 0 || m.Start >= kept[last].End:
			kept = append(kept, m)
		case m.Rank < kept[last].Rank:
			kept[last] = m
		case m.Rank == kept[last].Rank && m.End > kept[last].End:
			m.Start = kept[last].End
			kept = append(kept, m)
		}
	}
	return kept
}

type finder struct {
	text       string
	next       byte // what follows text, if it was cut short
	matches    []Match
	encoded    []Span
	columnEnds map[tableColumn]int // how far each column has been read
	manifest   Span                // the stretch that was last searched for a Kubernetes Secret
	nearSecret bool                // whether it may hold one
	pageLines  []Span              // the lines of saved web pages; nil until they are needed
}

func (f *finder) add(rule string, rank Rank, s Span) {
	if s.End-s.Start > longestValue/2 && inRun.at(f.text, s.End-1) { // a long value was read only in part
		s.End = dot.skipBack(f.text, inRun.skip(f.text[:min(len(f.text), s.Start+longestToken)], s.End))
	}
	f.matches = append(f.matches, Match{Span: s, Rule: rule, Value: f.at(s), Rank: rank})
}

func (f *finder) at(s Span) string { return f.text[s.Start:s.End] }

// isHarmlessValue checks a match that only its label or its place marks. To count, it must be whole, no sample,
// and in no place that is made for public values.
func (f *finder) isHarmlessValue(m Match) bool {
	if m.Rank <= rankToken {
		return false
	}
	return f.shortened(m.End) || f.isSample(m.Span) || f.inPublicLink(m.Start) || f.inIDColumn(m.Start) ||
		(m.Rule == ruleLabelled || m.Rule == rulePrefixed) && f.inServedPage(m.Start)
}

// isHarmlessToken checks a provider's token, which counts unless its own text says that it opens nothing.
func (f *finder) isHarmlessToken(m Match) bool {
	switch {
	case m.Rule == ruleModelKey:
		return len(m.Value) < shortestModelKey && f.shortened(m.End)
	case m.Rule == ruleTelegram:
		bot, _, _ := strings.Cut(m.Value, ":")
		return countingLen(bot) >= min(len(bot), 9)
	case m.Rule == ruleJWT:
		return isPublicJWT(m.Value) || f.inPublicLink(m.Start)
	case isKeyID(m.Rule):
		return f.inPublicLink(m.Start)
	}
	return false
}

// isPublicJWT reports whether the claims are a manual's, or grant only what any visitor may do.
func isPublicJWT(token string) bool {
	_, rest, _ := strings.Cut(token, ".")
	payload, _, _ := strings.Cut(rest, ".")
	claims, _ := b64.RawURLEncoding.DecodeString(payload)
	return words(` "1234567890" "role":"anon" supabase-demo `).within(string(claims))
}

// shortened reports whether an ellipsis or a mask follows i, so that only part of a value is shown.
func (f *finder) shortened(i int) bool {
	rest := f.text[i:]
	if strings.HasPrefix(rest, "***") {
		return strings.HasPrefix(rest, "****") || !strings.Contains(f.before(i, longestValue), "***") // else it closes emphasis
	}
	return strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "...") || strings.HasPrefix(rest, "•")
}
