package database

import (
	"testing"
	"time"
)

func TestEveryClientsTimeReadsTheSame(t *testing.T) {
	want := time.Date(2026, 3, 4, 23, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-03-04 23:30:00", "2026-03-04T23:30:00Z", "2026-03-04T23:30:00.000000", "2026-03-04 23:30", " 2026-03-04 23:30:00 UTC",
		"2026-03-05 01:30:00+02", "2026-03-05T05:00:00+05:30", "2026-03-04 15:30:00 -0800", "1772667000", "1772667000000",
	} {
		if got := parseTime(text); !got.Equal(want) || got.Day() != 4 {
			t.Errorf("%q reads as %v", text, got)
		}
	}
	for _, text := range []string{"", "03/04/2026", "yesterday", "0", "20260304", "NaN", "infinity"} {
		if got := parseTime(text); !got.IsZero() {
			t.Errorf("%q was guessed to be %v", text, got)
		}
	}
}

func TestATagIsAddedOnceInTheListsOwnStyle(t *testing.T) {
	for before, want := range map[Tags]Tags{
		"": "synced:a", "x,": "x,synced:a", "x, synced:a": "x, synced:a", "synced:ab": "synced:ab,synced:a",
		`["x"]`: `["x","synced:a"]`, "[]": `["synced:a"]`, "{x}": `{x,"synced:a"}`,
	} {
		if got := before.with("synced:a").with("synced:a"); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}
