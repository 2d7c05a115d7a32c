package overlap

import (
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
	measuresZH   = "个 天 岁 次 分 秒 小 元 台 年 月 日 号 点"
)

// classify says whether words[i] is a value. A word that only contains digits,
// such as "web-01", "s3" or "#12", is a name.
func classify(words []string, i int) class {
	w, before, after := words[i], "", ""
	if i > 0 {
		before = words[i-1]
	}
	if i+1 < len(words) {
		after = words[i+1]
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
