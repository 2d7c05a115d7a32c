package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

func printDevices(c call, d syncer.Devices) {
	const mostListed = 10
	if !d.LastContact.IsZero() {
		c.line("this device last reached the remote %s", timeAndAge(d.LastContact))
	}
	var lines []string
	for _, device := range d.Writers {
		name := device.Name
		if device.This {
			name += " (this device)"
		}
		lines = append(lines, name+" last wrote "+timeAndAge(device.LastWrote))
	}
	c.each("%s", term.Abridge(lines, mostListed))
}

// timeAndAge gives "on 2026-03-10 09:30, 3 days ago".
func timeAndAge(t time.Time) string {
	const day = 24 * time.Hour
	age, words := time.Since(t), "just now"
	switch {
	case t.IsZero():
		return "at an unknown time"
	case age < -time.Hour:
		words = "by a clock that is ahead"
	case age >= 2*day:
		words = fmt.Sprintf("%d days ago", age/day)
	case age >= time.Hour:
		words = term.Count(int(age/time.Hour), "hour") + " ago"
	case age >= time.Minute:
		words = term.Count(int(age/time.Minute), "minute") + " ago"
	}
	return "on " + t.Local().Format(toTheMinute) + ", " + words
}

// latestWriters keeps, of the devices of several memories, each one's last write.
func latestWriters(writers []memory.Writer) []memory.Writer {
	memory.SortWriters(writers)
	seen := map[string]bool{}
	return slices.DeleteFunc(writers, func(w memory.Writer) bool {
		again := seen[w.Name]
		seen[w.Name] = true
		return again
	})
}
