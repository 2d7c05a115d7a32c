package worklog_test

import (
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/importer/worklog"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"7d": "2026-03-13 12", "7": "2026-03-13 12", "2w": "2026-03-06 12", "36h": "2026-03-19 00",
		"2026-01-31": "2026-01-31 00", "all": "0001-01-01 00", "999999999d": "1733-12-10 12",
	} {
		if got, err := worklog.ParseSince(text, now); err != nil || got.Format("2006-01-02 15") != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1d", "1m", "01/02/2026", "d"} {
		if got, err := worklog.ParseSince(text, now); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}
