// Package detect finds credentials in plain UTF-8 text.
//
// Two quick passes pick the few places worth reading. One looks for long runs of token characters, which may be a
// provider's token. The other looks for cues such as "password", "密钥" or "://", and reads the words around them.
// Each place is read within a fixed reach, so time is linear in the text.
package detect

import (
	"cmp"
	"slices"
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
