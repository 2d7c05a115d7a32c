package when

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

// A Thursday, in a zone whose date differs from UTC's at this hour.
var now = time.Date(2026, time.December, 31, 6, 30, 0, 0, time.FixedZone("", 8*60*60))

func (s Span) String() string {
	show := func(t time.Time) string {
		return strings.TrimSuffix(t.In(now.Location()).Format("2006-01-02 15:04"), " 00:00")
	}
	switch {
	case s.From.Equal(s.To):
		return "at " + show(s.From)
	case s == dayOf(s.From):
		return show(s.From)
	}
	return show(s.From) + " to " + show(s.To)
}

func TestParse(t *testing.T) {
	for want, texts := range map[string]string{
		"2026-12-31": "today| Today |thursday|this morning|今天|周四",
		"2026-12-30": "yesterday|last night|a day ago|wed|昨天",
		"2026-12-29": "tuesday|last tuesday|this tuesday|the day before yesterday|前天|星期二|本周二|两天前",
		"2026-12-28": "3 days ago|three days ago|3d ago|三天前|3天之前|大前天",
		"2026-12-24": "2026-12-24|2026/12/24|dec 24|Dec. 24th, 2026|24th of December|last thursday|a week ago|12月24日|十二月二十四号|２０２６年１２月２４日",
		"2026-12-22": "上周二|上个星期二|tuesday last week",
		"2026-12-27": "sunday|上周日|上星期天",
		"2026-12-17": "two weeks ago|两周前",
		"2026-11-30": "a month ago|一个月前",
		"2026-01-05": "jan 5",
		"2024-02-29": "feb 29",

		"2026-12-21 to 2026-12-28": "last week|上周|上个礼拜",
		"2026-12-14 to 2026-12-21": "上上周",
		"2026-12-28 to 2027-01-04": "this week|本周|这周",
		"2026-12-26 to 2026-12-28": "last weekend|上周末",
		"2026-12-26 to 2026-12-30": "a few days ago|几天前|前几天",
		"2026-12-01 to 2027-01-01": "2026-12|this month|december|Dec 2026|这个月|12月|2026年12月",
		"2026-11-01 to 2026-12-01": "last month|上个月|上月",
		"2026-05-01 to 2026-06-01": "may",
		"2025-01-01 to 2026-01-01": "2025|last year|去年",

		"2026-12-24 06:30 to 2026-12-31 06:30": "past 7 days|the last seven days|7d|1w|7 days|past week|最近7天|过去一周",
		"2026-12-31 05:30 to 2026-12-31 06:30": "1h|60m|last hour",

		"at 2026-12-31 06:30": "now",
		"at 2026-12-31 04:30": "2 hours ago|120 minutes ago|两个小时前|04:30|4:30am",
		"at 2026-12-24 15:04": "2026-12-24 15:04|2026-12-24T15:04|2026-12-24 15:04:00|2026-12-24T07:04:00Z|dec 24 at 3:04pm",
		"at 2026-12-30 15:00": "yesterday 3pm|yesterday at 15:00|昨天15点",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got, ok := Parse(text, now); !ok || got.String() != want {
				t.Errorf("%q is %v (%v), want %s", text, got, ok, want)
			}
		}
	}
}

func TestAsAPointASpanUpToNowMeansItsStart(t *testing.T) {
	for text, same := range map[string]string{
		"3 days": "3 days ago", "3d": "3 days ago", "past week": "a week ago", "最近7天": "7 days ago", "48h": "48 hours ago",
		"last hour": "1 hour ago", "past few days": "5 days ago", "yesterday": "yesterday", "last week": "last week", "now": "now",
	} {
		want, _ := Parse(same, now)
		if got, ok := ParsePoint(text, now); !ok || got != want {
			t.Errorf("%q is %v (%v), want %v", text, got, ok, want)
		}
	}
}

func TestParseRefusesWhatIsNotOneDate(t *testing.T) {
	for text := range strings.SplitSeq("|soon|HEAD~2|a1b2c3d|1234567|12|2026-13|2026-02-30|feb 30|-3 days ago|0d|99999999999999999999 days ago|"+
		"yesterday 25:00|yesterday 1 5:00|last week 15:04|today please|三四天前|\xff", "|") {
		if got, ok := Parse(text, now); ok {
			t.Errorf("%q is %v", text, got)
		}
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		text, words, span string
		anyYear           bool
		slack             int
	}{
		{text: "what did we do 3 days ago?", words: "3 days ago", span: "2026-12-28"},
		{text: "yesterday's deploy", words: "yesterday", span: "2026-12-30"},
		{text: "the outage two weeks ago", words: "two weeks ago", span: "2026-12-17", slack: 3},
		{text: "on the 10th of March, who came", words: "10th of March", span: "2026-03-10", anyYear: true},
		{text: "trips in May", words: "May", span: "2026-05-01 to 2026-06-01", anyYear: true},
		{text: "trips in May 2023", words: "May 2023", span: "2023-05-01 to 2023-06-01"},
		{text: "the call in March 10, 2023", words: "March 10, 2023", span: "2023-03-10"},
		{text: "see memory/2026-03-10.md", words: "2026-03-10", span: "2026-03-10"},
		{text: "changes since Monday", words: "since Monday", span: "2026-12-28 to 2026-12-31 06:30"},
		{text: "我们上周二做了什么", words: "上周二", span: "2026-12-22"},
		{text: "看看上周日志", words: "上周", span: "2026-12-21 to 2026-12-28"},
	} {
		m, ok := Find(c.text, now)
		if !ok || c.text[m.Start:m.End] != c.words || m.String() != c.span || m.AnyYear != c.anyYear || m.Slack != c.slack {
			t.Errorf("%q: found %q, %v, any year %v, slack %d", c.text, c.text[m.Start:m.End], m, m.AnyYear, m.Slack)
		}
	}
	for _, text := range []string{
		"we may use it", "the 3d printer", "a 7 day trial", "twice a day", "port 2026", "the cat sat", "v2026.12", "what now", "目前天气", "线上周期", "每周一次",
	} {
		if m, ok := Find(text, now); ok {
			t.Errorf("%q: found %q", text, text[m.Start:m.End])
		}
	}
}

// Santiago's clocks skip midnight, and Berlin's have a day of 25 hours.
func TestDaysAndWeeksLeaveNoGapInAnyZone(t *testing.T) {
	for _, name := range []string{"America/Santiago", "Europe/Berlin"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for hours := 0; hours < 366*24; hours += 11 {
			now := time.Date(2026, time.January, 1, 0, 30, 0, 0, zone).Add(time.Duration(hours) * time.Hour)
			for this, last := range map[string]string{"today": "yesterday", "this week": "last week", "this month": "last month"} {
				current, _ := Parse(this, now)
				previous, _ := Parse(last, now)
				if now.Before(current.From) || !now.Before(current.To) || !previous.To.Equal(current.From) || !previous.From.Before(previous.To) {
					t.Fatalf("at %v, %s is %v and %s is %v", now, this, current, last, previous)
				}
			}
		}
	}
}

func TestWhatFindUsesIsADateByItself(t *testing.T) {
	pieces := strings.Split("last |past |3 |12|2026|-|/|days |week |ago |a |few |may |dec |in |th |tuesday |上|周|二|十|月|日|前|天|x|\xff|,|.| ", "|")
	random := rand.New(rand.NewPCG(1, 2))
	found := 0
	for range 5000 {
		var text string
		for range 1 + random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		if m, ok := Find(text, now); ok {
			found++
			if alone, ok := Parse(text[m.Start:m.End], now); !ok || alone != m.Span || m.To.Before(m.From) {
				t.Fatalf("%q: found %q as %v, but alone it is %v", text, text[m.Start:m.End], m, alone)
			}
		}
	}
	if found < 500 {
		t.Errorf("only %d texts held a date", found)
	}
}
