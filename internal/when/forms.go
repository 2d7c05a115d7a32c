package when

import (
	"slices"
	"strings"
	"time"
)

// A form is one way to say a date. In its patterns, a word in capitals is a
// slot, and "a/b" is either word.
type form struct {
	patterns []string
	meaning  func(s slots, now time.Time) Mention
}

// slots hold what the words of a pattern said. A part left unsaid is 0.
type slots struct {
	count, year, day int
	month            time.Month
	weekday          time.Weekday
	unit             unit
	back             int // 1 after "last", 0 after "this"
}

var forms = []form{
	{[]string{"now", "现在"}, func(_ slots, now time.Time) Mention { return Mention{Span: instant(now)} }},
	{[]string{"today/tonight", "this morning/afternoon/evening", "今 天/日/早/晚"}, daysAgo(0)},
	{[]string{"yesterday", "last night", "昨 天/日/晚"}, daysAgo(1)},
	{[]string{"day before yesterday", "前 天"}, daysAgo(2)},
	{[]string{"大 前 天"}, daysAgo(3)},
	{[]string{"COUNT UNIT ago/back/前/之前/以前"}, func(s slots, now time.Time) Mention { return s.unit.ago(now, s.count) }},
	{[]string{"a few UNIT ago/back", "few/several UNIT ago/back", "几 UNIT 前/之前/以前", "前 几 UNIT"}, aFewAgo},
	{[]string{"past/last/过去/最近/近 COUNT UNIT", "COUNT UNIT", "past UNIT"}, func(s slots, now time.Time) Mention {
		return s.unit.past(now, max(s.count, 1))
	}},
	{[]string{"past/last few UNIT", "最近/这/过去 几 UNIT"}, func(s slots, now time.Time) Mention { return s.unit.past(now, mostOfAFew) }},
	{[]string{"WHICH PERIOD"}, inPeriod},
	{[]string{"WEEKDAY", "周/星期/礼拜 NTH"}, func(s slots, now time.Time) Mention { return day.ago(now, daysSince(s.weekday, now)) }},
	{[]string{"last WEEKDAY"}, func(s slots, now time.Time) Mention { return day.ago(now, 1+(daysSince(s.weekday, now)+6)%7) }},
	{[]string{"this WEEKDAY", "WEEKDAY WHICH week", "WHICH week WEEKDAY", "WHICH 周/星期/礼拜 NTH"}, inWeek},
	{[]string{"last/this weekend", "上 周 末", "周 末"}, lastWeekend},
	{[]string{
		"YEAR - MM - DAY", "YEAR - MM", "YEAR", "YEAR 年 MM 月 DAY 日/号", "YEAR 年 MM 月", "MM 月 DAY 日/号", "MM 月 DAY", "MM 月",
		"MONTH DAY YEAR", "DAY MONTH YEAR", "MONTH YEAR", "MONTH DAY", "DAY MONTH", "MONTH",
	}, func(s slots, now time.Time) Mention { return onCalendar(s.year, s.month, s.day, now) }},
}

const mostOfAFew = 5

func daysAgo(n int) func(slots, time.Time) Mention {
	return func(_ slots, now time.Time) Mention { return day.ago(now, n) }
}

func aFewAgo(s slots, now time.Time) Mention {
	return Mention{Span: Span{s.unit.ago(now, mostOfAFew).From, s.unit.ago(now, 2).To}}
}

func inPeriod(s slots, now time.Time) Mention {
	if s.unit.clock > 0 {
		return s.unit.past(now, 1)
	}
	return Mention{Span: s.unit.period(now, s.back)}
}

func inWeek(s slots, now time.Time) Mention {
	fromMonday := int(s.weekday+6) % 7
	return day.ago(now, s.back*week.days+daysSince(time.Monday, now)-fromMonday)
}

func lastWeekend(_ slots, now time.Time) Mention {
	sunday := 1 + (daysSince(time.Sunday, now)+6)%7
	return Mention{Span: Span{day.ago(now, sunday+1).From, day.ago(now, sunday).To}}
}

// read returns the date that opens words, and how many of them it takes: 0 if
// they do not open with this form.
func (f form) read(words []word, now time.Time) (m Mention, used int) {
	var longest slots
	for _, pattern := range f.patterns {
		if s, n := match(pattern, words); n > used {
			longest, used = s, n
		}
	}
	if used > 0 {
		if m = f.meaning(longest, now); !m.From.IsZero() {
			return m, used
		}
	}
	return Mention{}, 0
}

func match(pattern string, words []word) (s slots, used int) {
	for part := range strings.SplitSeq(pattern, " ") {
		if used == len(words) || !s.fill(part, words[used]) {
			return slots{}, 0
		}
		used++
	}
	return s, used
}

// fill reports whether w fits one part of a pattern, and keeps its value.
func (s *slots) fill(part string, w word) (fits bool) {
	const mostCount = 9999
	switch part {
	case "COUNT":
		if s.count, fits = counts[w.text]; !fits {
			s.count, fits = w.between(1, mostCount)
		}
	case "YEAR":
		s.year, fits = w.between(1900, 2199)
	case "DAY":
		s.day, fits = w.between(1, 31)
	case "MM":
		_, fits = w.between(1, 12)
		s.month = time.Month(w.number)
	case "MONTH":
		s.month, fits = named(w.text, time.January, time.December)
	case "WEEKDAY":
		s.weekday, fits = named(w.text, time.Sunday, time.Saturday)
	case "NTH":
		s.weekday, fits = chineseWeekdays[w.text]
	case "UNIT":
		s.unit, fits = units[w.text]
	case "PERIOD":
		s.unit, fits = periods[w.text]
	case "WHICH":
		s.back, fits = periodsBack[w.text]
	default:
		fits = strings.Contains(part, w.text) && slices.Contains(strings.Split(part, "/"), w.text)
	}
	return fits
}

// named returns the month or weekday that text names, in full or cut short.
func named[T interface {
	~int
	String() string
}](text string, first, last T) (T, bool) {
	for value := first; value <= last; value++ {
		name := value.String()
		if strings.EqualFold(text, name) || strings.EqualFold(text, name[:3]) || longerAbbreviations[text] == name {
			return value, true
		}
	}
	return 0, false
}
