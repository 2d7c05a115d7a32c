package terms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Date is a day or a month that a query names. A part left unsaid is 0.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// Term returns the term under which the index files notes of that date.
func (d Date) Term() string { return fmt.Sprintf("%d-%d-%d", d.Year, d.Month, d.Day) }

// DateTerms returns a term for each way to name the date t.
func DateTerms(t time.Time) []string {
	y, m, d := t.Date()
	return []string{Date{y, m, d}.Term(), Date{0, m, d}.Term(), Date{y, m, 0}.Term(), Date{0, m, 0}.Term(), strconv.Itoa(y)}
}

// DateIn returns the first date in a query: "2026-03-10", "10th of March",
// "March 2026", "3月10日" or "yesterday".
func DateIn(query string, now time.Time) (Date, bool) {
	words := slices.DeleteFunc(Words(query), func(word string) bool { return word == "of" || word == "年" })
	at := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return words[i]
	}
	for i, word := range words {
		switch month := monthNamed(word); {
		case word == "today" || word == "今天":
			return Date{now.Year(), now.Month(), now.Day()}, true
		case word == "yesterday" || word == "昨天":
			y, m, d := now.AddDate(0, 0, -1).Date()
			return Date{y, m, d}, true
		case year(word) > 0 && monthNumbered(at(i+1)) > 0:
			return Date{year(word), monthNumbered(at(i + 1)), max(day(at(i+2)), dayAfter(at(i+2), at(i+3)))}, true
		case monthNumbered(word) > 0 && strings.HasPrefix(at(i+1), "月"):
			return Date{0, monthNumbered(word), dayAfter(at(i+1), at(i+2))}, true
		case month > 0:
			date := Date{max(year(at(i+1)), year(at(i+2))), month, max(day(at(i-1)), day(at(i+1)))}
			// Alone, "may" and "mar" are more often other words.
			if date.Year > 0 || date.Day > 0 || len(word) > len("may") || at(i-1) == "in" {
				return date, true
			}
		}
	}
	return Date{}, false
}

func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] {
			return month
		}
	}
	return 0
}

func monthNumbered(word string) time.Month { return time.Month(numberIn(word, 1, 12)) }

func year(word string) int { return numberIn(word, 1900, 2199) }

func day(word string) int { return numberIn(strings.TrimRight(word, "stndrh"), 1, 31) }

// dayAfter reads the day in a Chinese date.
func dayAfter(unit, word string) int {
	if unit != "月" {
		return 0
	}
	return day(word)
}

func numberIn(word string, low, high int) int {
	if n, err := strconv.Atoi(word); err == nil && n >= low && n <= high {
		return n
	}
	return 0
}
