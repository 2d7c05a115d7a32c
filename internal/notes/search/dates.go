package search

import (
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/when"
)

// A day is filed under two terms: with its year, and without. A month's terms
// start alike, so a prefix finds them all.
const (
	dayLayout     = "y20060102"
	anyYearLayout = "m0102"
)

// dayOf returns the day that e was logged or written on, or the zero time.
func dayOf(e notes.Entry) time.Time {
	if day := e.Logged(); !day.IsZero() {
		return day
	} else if e.Marked {
		return e.Time.Local()
	}
	return e.Time
}

// dateTerms returns the terms of e's day, and of each day that text, a part of e, names.
func dateTerms(e notes.Entry, text string) []string {
	days := []time.Time{dayOf(e)}
	for field := range strings.FieldsSeq(text) {
		days = append(days, notes.DateIn(field))
	}
	var found []string
	for _, day := range slices.DeleteFunc(days, time.Time.IsZero) {
		found = append(found, day.Format(dayLayout), day.Format(anyYearLayout))
	}
	return found
}

// A period is the date in a query, as prefixes of date terms.
type period struct {
	meant []string
	// around are wider ranges, each of which adds to a passage's rank: an event
	// is often written down some days later, and remembered some days off.
	around [][]string
}

func periodOf(m when.Mention) period {
	const daysToWriteUp = 7
	first, last := m.From, m.To
	if last.After(first) {
		last = last.Add(-time.Nanosecond)
	}
	first, last = dateOnly(first), dateOnly(last)
	between := func(first, last time.Time) []string { return prefixesBetween(first, last, m.AnyYear) }
	p := period{meant: between(first.AddDate(0, 0, -m.Slack), last.AddDate(0, 0, m.Slack))}
	if m.Slack > 0 {
		p.around = [][]string{between(first, last)}
	} else if last.Sub(first) < daysToWriteUp*24*time.Hour {
		month := first.AddDate(0, 0, 1-first.Day())
		p.around = [][]string{between(first, last.AddDate(0, 0, daysToWriteUp)), between(month, month.AddDate(0, 1, -1))}
	}
	return p
}

func dateOnly(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// prefixesBetween covers the days from first to last, by whole years and months where it can.
func prefixesBetween(first, last time.Time, anyYear bool) []string {
	layout := dayLayout
	if anyYear {
		layout = anyYearLayout
	}
	const earliest = 1900 // bounds the work for "the past 9999 years"
	if first.Year() < earliest {
		first = time.Date(earliest, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	var prefixes []string
	for day := first; !day.After(last); {
		next, cut := day.AddDate(0, 0, 1), ""
		if !anyYear && day.YearDay() == 1 && !day.AddDate(1, 0, -1).After(last) {
			next, cut = day.AddDate(1, 0, 0), "0102"
		} else if day.Day() == 1 && !day.AddDate(0, 1, -1).After(last) {
			next, cut = day.AddDate(0, 1, 0), "02"
		}
		prefixes, day = append(prefixes, day.Format(strings.TrimSuffix(layout, cut))), next
	}
	return prefixes
}
