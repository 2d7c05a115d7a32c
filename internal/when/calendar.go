package when

import "time"

// A unit is a length of time. Days and months are counted on the calendar,
// since a day on which the clocks change does not have 24 hours.
type unit struct {
	clock        time.Duration
	days, months int
}

var (
	second = unit{clock: time.Second}
	minute = unit{clock: time.Minute}
	hour   = unit{clock: time.Hour}
	day    = unit{days: 1}
	week   = unit{days: 7}
	month  = unit{months: 1}
	year   = unit{months: 12}
)

func instant(t time.Time) Span { return Span{t, t} }

func dayOf(t time.Time) Span { return day.period(t, 0) }

// midnight returns the first instant of a date. Where the clocks skip midnight,
// time.Date gives an hour of the day before.
func midnight(y int, m time.Month, d int, zone *time.Location) time.Time {
	t := time.Date(y, m, d, 0, 0, 0, 0, zone)
	if t.Hour() > 12 {
		_, t = t.ZoneBounds()
	}
	return t
}

// period returns the whole day, week, month or year that lies back of them
// before the one that holds t.
func (u unit) period(t time.Time, back int) Span {
	y, m, d := t.Date()
	switch u {
	case week:
		d -= daysSince(time.Monday, t)
	case month:
		d = 1
	case year:
		m, d = time.January, 1
	}
	start := func(back int) time.Time {
		return midnight(y, m-time.Month(back*u.months), d-back*u.days, t.Location())
	}
	return Span{start(back), start(back - 1)}
}

// before returns t less n units. A month before March 31 is the end of February.
func (u unit) before(t time.Time, n int) time.Time {
	if u.clock > 0 {
		return t.Add(-time.Duration(n) * u.clock)
	}
	earlier := t.AddDate(0, -n*u.months, -n*u.days)
	if u.months > 0 && earlier.Day() != t.Day() {
		return earlier.AddDate(0, 0, -earlier.Day())
	}
	return earlier
}

// ago returns the day n units before now, or the instant for a unit under a day.
func (u unit) ago(now time.Time, n int) Mention {
	if u.clock > 0 {
		return Mention{Span: instant(u.before(now, n))}
	}
	const daysInMonth = 30
	noon := time.Date(now.Year(), now.Month(), now.Day(), 12, 0, 0, 0, now.Location())
	return Mention{Span: dayOf(u.before(noon, n)), Slack: (u.days + u.months*daysInMonth) / 2}
}

// past returns the n units up to now.
func (u unit) past(now time.Time, n int) Mention {
	return Mention{Span: Span{u.before(now, n), now}, ago: u.ago(now, n).Span}
}

func daysSince(weekday time.Weekday, t time.Time) int { return int(t.Weekday()-weekday+7) % 7 }

// onCalendar returns a day, month or year; a part left unsaid is 0. It returns
// nothing for a day that does not exist.
func onCalendar(y int, m time.Month, d int, now time.Time) Mention {
	if y == 0 {
		const longestLeapGap = 8
		for back := range longestLeapGap + 1 {
			if found := onCalendar(now.Year()-back, m, d, now); !found.From.IsZero() && !found.From.After(now) {
				return Mention{Span: found.Span, AnyYear: true}
			}
		}
		return Mention{}
	}
	first := midnight(y, max(m, time.January), max(d, 1), now.Location())
	switch {
	case m == 0:
		return Mention{Span: year.period(first, 0)}
	case d == 0:
		return Mention{Span: month.period(first, 0)}
	case first.Day() != d:
		return Mention{}
	}
	return Mention{Span: dayOf(first)}
}
