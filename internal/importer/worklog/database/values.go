package database

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// parseTime reads the forms that SQLite's and PostgreSQL's clients store: ISO
// dates, in UTC unless they name a zone, and Unix seconds or milliseconds. It
// returns the zero time for anything else.
func parseTime(text string) time.Time {
	text = strings.TrimSpace(text)
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		switch {
		case number >= 1e8 && number < 1e11:
			return time.Unix(int64(number), 0).UTC()
		case number >= 1e11 && number < 1e14:
			return time.UnixMilli(int64(number)).UTC()
		}
		return time.Time{}
	}
	text = strings.Replace(strings.TrimSuffix(text, " UTC"), "T", " ", 1)
	for _, layout := range []string{time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		for _, zone := range []string{"", "Z07:00", "Z07", "Z0700", " Z0700", " Z07:00"} {
			if parsed, err := time.Parse(layout+zone, text); err == nil {
				return parsed.UTC()
			}
		}
	}
	return time.Time{}
}

func parseNumber(text string, absent int) int {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	if err != nil {
		return absent
	}
	return int(number)
}

// Tags is a row's comma-separated tags. A JSON list there, or a PostgreSQL
// array, stays one.
type Tags string

func (t Tags) list() []string {
	tags := strings.Split(string(t), ",")
	for i, tag := range tags {
		tags[i] = strings.Trim(tag, " \t\r\n[]{}\"")
	}
	return tags
}

// Has reports whether tag is one of the tags, and not just a part of one.
func (t Tags) Has(tag string) bool { return slices.Contains(t.list(), tag) }

// Values returns what follows "key:" in each tag that starts so.
func (t Tags) Values(key string) []string {
	var values []string
	for _, tag := range t.list() {
		if value, ok := strings.CutPrefix(tag, key+":"); ok {
			values = append(values, value)
		}
	}
	return values
}

func (t Tags) with(tag string) Tags {
	if t.Has(tag) {
		return t
	}
	tags, end := strings.TrimSpace(string(t)), ""
	if last := len(tags) - 1; last > 0 && slices.Contains([]string{"[]", "{}"}, tags[:1]+tags[last:]) {
		tags, tag, end = tags[:last], strconv.Quote(tag), tags[last:]
	}
	if strings.Trim(tags, "[{ ") != "" && !strings.HasSuffix(tags, ",") {
		tags += ","
	}
	return Tags(tags + tag + end)
}
