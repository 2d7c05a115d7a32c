// Package when reads dates as people type them, in English and Chinese, in the
// time zone of the now that it is given.
//
// A date that could be past or future is the latest one that has begun. A week
// starts on Monday.
package when

import (
	"cmp"
	"strings"
	"time"
)

// A Span runs from From up to, but not including, To. An instant has From == To.
type Span struct{ From, To time.Time }

// A Mention is a date inside other text.
type Mention struct {
	Span
	// Start and End are the byte offsets of the words that name it.
	Start, End int
	// AnyYear is set when the year is left unsaid, as in "March 10".
	AnyYear bool
	// Slack is how many days the writer may be off, as with "two weeks ago".
	Slack int

	// ago is set for a span that counts back from now: "3 days ago" for "3 days".
	ago Span
}

// Parse reads text that is one date and nothing else, such as a flag's value.
func Parse(text string, now time.Time) (Span, bool) {
	m, ok := parse(text, now)
	return m.Span, ok
}

// ParsePoint is Parse for a date to go back to, or to stop at. There "3 days" means
// "3 days ago", since the end of the last three days is now.
func ParsePoint(text string, now time.Time) (Span, bool) {
	m, ok := parse(text, now)
	return cmp.Or(m.ago, m.Span), ok
}

func parse(text string, now time.Time) (Mention, bool) {
	if t, err := time.Parse(time.RFC3339, strings.TrimSpace(text)); err == nil {
		return Mention{Span: instant(t)}, true
	}
	words := split(text)
	for _, f := range forms {
		if m, used := f.read(words, now); used > 0 {
			if span, ok := withClock(m.Span, words[used:]); ok {
				return Mention{Span: span, ago: m.ago}, true
			}
		}
	}
	span, ok := clockOn(dayOf(now).From, words)
	return Mention{Span: span}, ok
}

// Find returns the first date in text, with as many words as belong to it. It
// passes over forms that are more often something else, such as "3d" and "may".
func Find(text string, now time.Time) (Mention, bool) {
	words := split(text)
	var before word
	for i := range words {
		if i > 0 {
			before = words[i-1]
		}
		var longest Mention
		for _, f := range forms {
			m, used := f.read(words[i:], now)
			if used == 0 || isAmbiguous(before, words[i:i+used]) || words[i+used-1].end <= longest.End {
				continue
			}
			longest, longest.Start, longest.End = m, words[i].start, words[i+used-1].end
		}
		if longest.End == 0 {
			continue
		}
		if before.text == "since" {
			longest = Mention{Span: Span{longest.From, now}, Start: before.start, End: longest.End}
		}
		return longest, true
	}
	return Mention{}, false
}

// isAmbiguous reports whether words are a date only where a date is expected.
func isAmbiguous(before word, words []word) bool {
	if len(words) == 2 { // "7d", "a day"
		_, n := match("COUNT UNIT", words)
		return n > 0
	}
	first := words[0]
	if len(words) > 1 {
		return false
	} else if _, isMonth := named(first.text, time.January, time.December); isMonth && (before.text == "in" || before.text == "since") {
		return false
	}
	return first.isNumber || len(first.text) <= len("may") || first.text == "现在"
}

// withClock narrows a day to the time of day that follows it, if one does.
func withClock(span Span, rest []word) (Span, bool) {
	if len(rest) == 0 {
		return span, true
	}
	if day := dayOf(span.From); !day.From.Equal(span.From) || !day.To.Equal(span.To) {
		return Span{}, false
	}
	return clockOn(span.From, rest)
}

// clockOn returns the instant of day that words name.
func clockOn(day time.Time, words []word) (Span, bool) {
	var clock strings.Builder
	for i, w := range words {
		if i > 0 && w.isNumber && words[i-1].isNumber {
			return Span{}, false
		} else if i > 0 || w.text != "at" {
			clock.WriteString(w.text)
		}
	}
	for _, layout := range []string{"15:04", "15:04:05", "3pm", "3:04pm", "15点", "15点4分"} {
		if t, err := time.Parse(layout, clock.String()); err == nil {
			return instant(time.Date(day.Year(), day.Month(), day.Day(), t.Hour(), t.Minute(), t.Second(), 0, day.Location())), true
		}
	}
	return Span{}, false
}
