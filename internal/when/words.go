package when

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var (
	counts = map[string]int{
		"a": 1, "an": 1, "one": 1, "two": 2, "couple": 2, "three": 3, "four": 4, "five": 5, "six": 6,
		"seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
	}
	units = map[string]unit{
		"s": second, "sec": second, "second": second, "seconds": second, "秒": second,
		"m": minute, "min": minute, "mins": minute, "minute": minute, "minutes": minute, "分钟": minute,
		"h": hour, "hr": hour, "hrs": hour, "hour": hour, "hours": hour, "小时": hour,
		"d": day, "day": day, "days": day, "天": day,
		"w": week, "week": week, "weeks": week, "周": week, "星期": week, "礼拜": week,
		"mo": month, "month": month, "months": month, "个月": month,
		"y": year, "year": year, "years": year, "年": year,
	}
	periods = map[string]unit{
		"hour": hour, "week": week, "month": month, "year": year,
		"周": week, "星期": week, "礼拜": week, "月": month, "个月": month, "年": year,
	}
	periodsBack = map[string]int{
		"this": 0, "last": 1, "previous": 1, "本": 0, "这": 0, "今": 0, "上": 1, "去": 1, "上上": 2,
	}
	chineseWeekdays = map[string]time.Weekday{
		"一": time.Monday, "二": time.Tuesday, "三": time.Wednesday, "四": time.Thursday,
		"五": time.Friday, "六": time.Saturday, "日": time.Sunday, "天": time.Sunday,
	}
	longerAbbreviations = map[string]string{"sept": "September", "tues": "Tuesday", "thur": "Thursday", "thurs": "Thursday"}

	// Chinese is read a character at a time, except for these. From 日志 on, they
	// only look like part of a date: 上周日志 is last week's log, not last Sunday's.
	chineseWords = strings.Fields(`现在 之前 以前 过去 最近 星期 礼拜 个月 小时 分钟 上上
		日志 日报 日记 日程 天气 一共 一起 一直 一些 一下 一次 周期 周围 周边 目前 当前 提前 线上 以上 加上 版本 脚本 成本`)
	fillers = []string{"the", "of", ",", "个", "的"}
)

// A word is a run of letters, a number, a Chinese word, or any other character.
type word struct {
	text       string // in lower case
	start, end int
	number     int
	isNumber   bool
}

func (w word) between(low, high int) (int, bool) {
	return w.number, w.isNumber && w.number >= low && w.number <= high
}

func split(text string) []word {
	var words []word
	for start, end := 0, 0; start < len(text); start = end {
		end = start + wordLength(text[start:])
		w := word{text: strings.Map(narrow, text[start:end]), start: start, end: end}
		var previous word
		if len(words) > 0 && words[len(words)-1].end == start {
			previous = words[len(words)-1]
		}
		next, _ := utf8.DecodeRuneInString(text[end:])
		betweenDigits := previous.isNumber && isDigit(next)
		switch {
		case strings.TrimSpace(w.text) == "" || slices.Contains(fillers, w.text):
			continue
		case previous.isNumber && slices.Contains([]string{"st", "nd", "rd", "th"}, w.text):
			words[len(words)-1].end = end
			continue
		case betweenDigits && (w.text == "/" || w.text == "."):
			w.text = "-"
		case betweenDigits && w.text == "t":
			w.text = "at"
		case w.text == "." && previous.text != "" && !previous.isNumber: // "Dec. 24", and git's "days.ago"
			continue
		case previous.text == "at" || !strings.ContainsFunc(previous.text, isLatin): // the 12 of "v12" is no number
			w.number, w.isNumber = numberOf(w.text)
		}
		words = append(words, w)
	}
	return words
}

func wordLength(text string) int {
	for _, known := range chineseWords {
		if strings.HasPrefix(text, known) {
			return len(known)
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	for _, inRun := range []func(rune) bool{isLatin, isDigit, isNumeral} {
		if inRun(first) {
			return len(text) - len(strings.TrimLeftFunc(text, inRun))
		}
	}
	return size
}

// narrow lowers the case of r, and turns a full-width character into ASCII.
func narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		r -= '！' - '!'
	}
	return unicode.ToLower(r)
}

const numerals = "一二三四五六七八九"

func isLatin(r rune) bool   { return unicode.Is(unicode.Latin, r) }
func isDigit(r rune) bool   { return narrow(r) >= '0' && narrow(r) <= '9' }
func isNumeral(r rune) bool { return strings.ContainsRune(numerals+"两十", r) }

// numberOf reads digits, or a Chinese number below 100.
func numberOf(text string) (int, bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, true
	}
	digit := func(text string, unsaid int) int {
		if text == "" {
			return unsaid
		}
		return slices.Index([]rune(numerals), []rune(text)[0]) + 1
	}
	tens, ones, hasTen := strings.Cut(strings.ReplaceAll(text, "两", "二"), "十")
	if utf8.RuneCountInString(tens) > 1 || utf8.RuneCountInString(ones) > 1 {
		return 0, false
	}
	n := digit(tens, 1)
	if hasTen {
		n = 10*n + digit(ones, 0)
	}
	return n, n > 0
}
