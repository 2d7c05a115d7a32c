package stamp

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	months  = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
	weekday = `(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*`
	month   = `(?:` + months + `)[a-z]*\.?`
	ordinal = `(?:st|nd|rd|th)?`
	day     = `\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|` +
		month + ` \d\d?` + ordinal + `,? \d{4}|\d\d?` + ordinal + `[ -]` + month + `,?[ -]\d{4}|` + month + ` \d{4}|\d{4}-\d\d\b`
	clock = `(?:T|,? (?:at |- )?)?(上午|下午|晚上)? ?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?(?: ?([ap]m)\b)?` +
		`(?: ?(?:Z\b|(?:UTC|GMT)?([+-]\d\d?):?(\d\d)?\b|UTC|GMT)| ((?-i:[A-Z]{1,3}[SD]T))\b)?`
	epoch = `\b1\d{9}(?:\d{3})?\b`
)

var (
	datePattern    = lazyPattern(`(?i)(?:\b` + weekday + `,? )?(` + day + `)(?:` + clock + `)?|` + epoch)
	weekdayPattern = lazyPattern(`^` + weekday + `$`)
	// labelPattern sees only a label's letters, in lower case.
	labelPattern = lazyPattern(`^(?:(?:this)?(?:file|note|page|doc|document|memory)(?:was)?)?(?:date)?` +
		`(?:(?:last)?(?:updated?|modified)|last(?:mod|edit|edited|changed?|revised|reviewed|synced|sync|consolidated|refreshed))` +
		`(?:on|at|date|time)?$` +
		`|^(?:本?文档|本文)?(?:最后|最後|最終|最近|上次)?(?:一次)?(?:更新|修改|编辑)(?:时间|時間|日期|日時|日|于|於)?$`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Later returns the stamp with the later date. It reports false if that is in
// doubt, as it is for 03/04/2026 and 04/03/2026.
func Later(a, b Stamp) (Stamp, bool) {
	first, second := datePattern().FindStringSubmatch(a.Date), datePattern().FindStringSubmatch(b.Date)
	if first == nil || second == nil || first[zoneName] != second[zoneName] && first[dayText] == second[dayText] {
		return Stamp{}, false
	}
	verdict, read := 0, false
	for _, dayFirst := range []bool{true, false} {
		timeA, okA := instant(first, dayFirst)
		timeB, okB := instant(second, dayFirst)
		if !okA || !okB {
			continue
		}
		order := cmp.Or(timeA.Compare(timeB), cmp.Compare(a.Date, b.Date))
		if read && order != verdict {
			return Stamp{}, false
		}
		verdict, read = order, true
	}
	if verdict < 0 {
		return b, read
	}
	return a, read
}

// The groups of datePattern.
const (
	dayText = iota + 1
	chineseHalf
	hours
	minutes
	seconds
	half
	zoneHours
	zoneMinutes
	zoneName
)

// instant reads a time without a zone as UTC.
func instant(groups []string, dayFirst bool) (time.Time, bool) {
	if groups[dayText] == "" {
		return time.UnixMilli(int64(number((groups[0] + "000")[:13]))), true
	}
	date, ok := calendarDay(groups[dayText], dayFirst)
	hour := number(groups[hours])
	switch strings.ToLower(groups[half]) + groups[chineseHalf] {
	case "am", "上午":
		hour = float64(int(hour) % 12)
	case "pm", "下午", "晚上":
		hour = float64(int(hour)%12 + 12)
	}
	zone := number(groups[zoneMinutes])
	if strings.HasPrefix(groups[zoneHours], "-") {
		zone = -zone
	}
	minute := (hour-number(groups[zoneHours]))*60 + number(groups[minutes]) - zone
	return date.Add(time.Duration((minute*60 + number(groups[seconds])) * float64(time.Second))), ok
}

func calendarDay(text string, dayFirst bool) (time.Time, bool) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	named := 0
	for i, name := range strings.Split(months, "|") {
		if strings.Contains(strings.ToLower(text), name) {
			named = i + 1
		}
	}
	var year, month, day string
	switch {
	case named > 0 && len(parts) == 1:
		year, month, day = parts[0], strconv.Itoa(named), "1"
	case named > 0:
		year, month, day = parts[1], strconv.Itoa(named), parts[0]
	case len(parts) == 2:
		year, month, day = parts[0], parts[1], "1"
	case len(parts) != 3:
		return time.Time{}, false
	case len(parts[0]) == 4:
		year, month, day = parts[0], parts[1], parts[2]
	case dayFirst:
		year, month, day = parts[2], parts[1], parts[0]
	default:
		year, month, day = parts[2], parts[0], parts[1]
	}
	date, err := time.Parse("2006-1-2", year+"-"+month+"-"+day)
	return date, err == nil
}

// number reads digits that the pattern matched; an absent group is 0.
func number(digits string) float64 {
	value, _ := strconv.ParseFloat(digits, 64)
	return value
}

// IsAfter reports whether both texts are times and nothing else, and a is the later.
func IsAfter(a, b string) bool {
	first, second := Stamp{Date: asDate(a)}, Stamp{Date: asDate(b)}
	if first.Date == "" || second.Date == "" || first == second {
		return false
	}
	later, sure := Later(first, second)
	return sure && later == first
}

// asDate is "" for what is no time. A number counts if it is a time since 1970
// that falls between 2001 and 2033, in seconds or any thousandth of them.
func asDate(text string) string {
	const longest = 64
	if len(text) > longest {
		return ""
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil && datePattern().FindString(text) == text {
		return text
	}
	for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; 1e9 <= seconds && seconds < 2e9 {
			return strconv.FormatInt(int64(seconds*1e3), 10)
		}
	}
	return ""
}
