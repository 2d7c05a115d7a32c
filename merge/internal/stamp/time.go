package stamp

import "strconv"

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
