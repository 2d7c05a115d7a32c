package worklog

import (
	"slices"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

const (
	day = 24 * time.Hour

	archiveAfter       = 30 * day
	deleteAfter        = 90 * day
	lowImportance      = 5 // anything below it may be archived
	valuableImportance = 7
	sightingsToPromote = 3

	testMarker = "_test"
)

// namesOf returns a row's category and its "type:" tags, in the singular.
func namesOf(category string, tags database.Tags) []string {
	names := append([]string{category}, tags.Values("type")...)
	for i, name := range names {
		names[i] = strings.TrimSuffix(strings.ToLower(name), "s")
	}
	return names
}

// kindOf classifies a row by its category, or else by a "type:" tag.
func kindOf(category string, tags database.Tags) (knowledge.Kind, bool) {
	for _, name := range namesOf(category, tags) {
		switch name {
		case "pattern", "anti-pattern", "antipattern", "gotcha", "learning", "insight":
			return knowledge.Insight, true
		case "decision", "architecture", "adr":
			return knowledge.Decision, true
		case "procedure", "guide", "runbook", "how-to", "howto":
			return knowledge.Guide, true
		}
	}
	return "", false
}

// kindOfOther classifies an article that kindOf does not.
func kindOfOther(article database.Article) (knowledge.Kind, bool) {
	names := namesOf(article.Category, article.Tags)
	switch {
	case article.IsProtocol, slices.Contains(names, "protocol"), slices.Contains(names, "reference"):
		return knowledge.Reference, true
	case slices.Contains(names, "development"), slices.Contains(names, "infrastructure"), slices.Contains(names, "system-administration"):
		return knowledge.KindByShape(article.Content), true
	}
	return "", false
}

// unusedFor is false when the last use is unknown: nothing is retired on a guess.
func unusedFor(memory database.Memory, span time.Duration, now time.Time) bool {
	return !memory.LastUsed.IsZero() && now.Sub(memory.LastUsed) > span
}

func isStale(memory database.Memory, now time.Time) bool {
	return memory.Importance < lowImportance && unusedFor(memory, archiveAfter, now)
}

func isValuable(memory database.Memory) bool {
	return memory.Importance >= valuableImportance || memory.Importance >= lowImportance && memory.Accesses >= sightingsToPromote
}

// isTest matches in Go, since SQL's LIKE takes "_" for any letter and so finds "_test" in "latest".
func isTest(entry database.Entry) bool {
	return strings.HasPrefix(entry.Agent, testMarker) || strings.Contains(entry.Title, testMarker)
}

func isForeign(row database.Row, system string) bool {
	return !slices.Contains([]string{"", "shared", strings.ToLower(system)}, strings.ToLower(row.System))
}
