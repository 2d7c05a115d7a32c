package overlap

import (
	"slices"
	"strings"
	"unicode"
)

const (
	digits       = "0123456789"
	weekdays     = "monday tuesday wednesday thursday friday saturday sunday"
	months       = "january february march april june july august september october november december"
	shortDates   = "jan feb mar apr may jun jul aug sep sept oct nov dec mon tue wed thu fri sat sun am pm a.m p.m utc 年 月 日 号 点"
	numberWords  = "zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty hundred thousand"
	numeralsZH   = "零 一 二 两 三 四 五 六 七 八 九 十 百 千 万"
	joinsMoments = "at on in by from to until till through around about between and morning afternoon evening night 到 至 的 早 晨 凌 上 中 下 午 傍 晚 夜 里 周 星 期"
	timeUnits    = "ms s sec second m min minute h hr hour d day w week month year 毫 秒 分 钟 小 时 天"
	sizeUnits    = "b kb mb gb tb kib mib gib tib byte"
	amounts      = "gram litre liter metre meter kilometre kilometer mile inche pound dollar euro cup drop pill tablet unit degree time"
	measuresZH   = "个 天 岁 次 分 秒 小 元 台 年 月 日 号 点"
)

// classify says whether words[i] is a value. A word that only contains digits,
// such as "web-01", "s3" or "#12", is a name.
func classify(words []word, i int) class {
	w, before, after := words[i].typed, "", ""
	if i > 0 {
		before = words[i-1].typed
	}
	if i+1 < len(words) {
		after = words[i+1].typed
	}
	switch {
	case isNumeric(w):
		if strings.Contains(w, ":") && !strings.Contains(w, ".") || strings.Count(w, "-") >= 2 || strings.Count(w, "/") == 2 ||
			strings.HasSuffix(w, "am") || strings.HasSuffix(w, "pm") {
			return moment
		}
		return number
	case among(strings.TrimSuffix(w, "s"), weekdays), among(w, "noon midnight"):
		return moment
	case among(w, months) || among(w, shortDates):
		// "April", "may" and "sun" are dates only in the company of one.
		if isNumeric(before) || isNumeric(after) || among(before, "in on until since by from every is") && len(w) >= len("may") && w[0] <= unicode.MaxASCII {
			return moment
		}
	case among(w, numberWords):
		return number
	case among(w, numeralsZH):
		if among(before, "周 期") || among(after, measuresZH) || among(after, numeralsZH) {
			return moment
		}
	}
	return plain
}

// isNumeric accepts "8080", "$1,200", "v2.1", "30s", "09:30" and "2026-03-10",
// but not a hash such as "3fa2b19".
func isNumeric(w string) bool {
	w = strings.TrimLeft(w, "v$€£¥~+-<>=^")
	if w == "" || strings.IndexByte(digits, w[0]) < 0 {
		return false
	}
	const longestUnit = 4
	unit := strings.TrimLeft(w, digits+".,:/-+tz")
	return len(unit) <= longestUnit && !strings.ContainsAny(unit, digits)
}

// joinMoments makes one word of a run such as "3 May 2026".
func joinMoments(words []word) []word {
	joined := words[:0]
	for _, w := range words {
		last := len(joined) - 1
		if last < 0 || w.class == plain || joined[last].class == plain || w.class != moment && joined[last].class != moment {
			joined = append(joined, w)
			continue
		}
		joined[last].text += " " + w.text
		joined[last].typed, joined[last].class = joined[last].text, moment
	}
	return joined
}

// A measure says what a value measures. Only a value of the same measure can take its place.
type measure struct {
	day, clock bool
	recurs     bool // it has no date
	unit       string
}

func (m measure) isMoment() bool { return m.day || m.clock }

// measureOf reads one number with its unit, or one moment such as "Monday at 9am". before is the word that leads to it.
func measureOf(before word, value []word) (m measure, ok bool) {
	if len(value) == 0 || value[0].class == plain {
		return m, false
	}
	if value[0].class == number && before.text != "at" {
		m.unit = strings.Trim(value[0].text, digits+".,~+-v")
		if among(m.unit, numberWords) {
			m.unit = ""
		}
		for _, w := range value[1:] {
			if !among(w.text, timeUnits) && !among(w.text, sizeUnits) {
				return m, false
			}
			m.unit = w.text
		}
		if among(m.unit, timeUnits) {
			m.unit = "s"
		} else if among(m.unit, sizeUnits) {
			m.unit = "b"
		}
		return m, true
	}
	for _, w := range value {
		if w.class == plain && !among(w.text, joinsMoments) {
			return m, false
		}
		if w.class != plain {
			parts := strings.Fields(w.text)
			m.clock = m.clock || w.class == number || slices.ContainsFunc(parts, isClock)
			m.day = m.day || w.class == moment && slices.ContainsFunc(parts, isDay)
		}
	}
	m.day = m.day || !m.clock
	m.recurs = !m.day || strings.Contains(spell(value), "day") || among(before.text, "周 期") || has(value, "周 期")
	return m, true
}

func isClock(s string) bool {
	return strings.Contains(s, ":") || strings.HasSuffix(s, "am") || strings.HasSuffix(s, "pm") || among(s, "noon midnight a.m p.m 点")
}

func isDay(s string) bool {
	return !isClock(s) && s != "utc" && (strings.ContainsAny(s, "-/") || !isNumeric(s) && !among(s, numeralsZH))
}
