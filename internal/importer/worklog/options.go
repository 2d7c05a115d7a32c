package worklog

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
	"github.com/git-memory/git-memory/internal/memory"
)

// Options say what to sync, and where to.
type Options struct {
	Database database.Location
	// KnowledgeBase and DocsRoot are absolute. DocsRoot may be empty.
	KnowledgeBase, DocsRoot string
	// Memory holds KnowledgeBase, and gets a commit. It is nil outside a memory.
	Memory *memory.Memory
	// Validator is a program and its first arguments, or empty.
	Validator []string
	// StateDir takes the lock, and the backups of deleted rows.
	StateDir string

	System     string
	Now, Since time.Time
	// Verdicts are the owner's, and outrank every rule.
	Verdicts map[knowledge.Source]knowledge.Kind

	DryRun, Cleanup, Yes bool
}

// skip is the verdict that marks a row as synced and files it nowhere.
const skip knowledge.Kind = "skip"

// ParseVerdict reads "ID=KIND". An ID is a row of knowledge_base, unless a
// table's name and a colon stand before it.
func ParseVerdict(text string) (knowledge.Source, knowledge.Kind, error) {
	row, name, _ := strings.Cut(text, "=")
	table, number, hasTable := strings.Cut(row, ":")
	if !hasTable {
		table, number = database.KnowledgeTable, row
	}
	id, err := strconv.ParseInt(strings.TrimPrefix(number, "#"), 10, 64)
	if err != nil || table != database.KnowledgeTable && table != database.EntriesTable && table != database.MemoriesTable {
		return knowledge.Source{}, "", fmt.Errorf("%q names no row: write 12, entries:12 or memories:12", row)
	}
	kind, known := kindOf(name, "")
	if named := knowledge.Kind(name); named == skip || named == knowledge.Reference {
		kind = named
	} else if !known {
		return knowledge.Source{}, "", fmt.Errorf("%q is not a kind: write %s=insight, decision, guide, reference or skip", name, row)
	}
	return knowledge.Source{Table: table, ID: id}, kind, nil
}

// handle is the ID that ParseVerdict takes for a row.
func handle(source knowledge.Source) string {
	return strings.TrimPrefix(fmt.Sprintf("%s:%d", source.Table, source.ID), database.KnowledgeTable+":")
}

// ParseSince reads a day, "all", or a span before now such as 7d, 2w or 36h. A
// bare number counts days.
func ParseSince(text string, now time.Time) (time.Time, error) {
	if since, err := time.Parse(time.DateOnly, text); err == nil || text == "all" {
		return since, nil
	}
	number, unit := text, day
	for suffix, span := range map[string]time.Duration{"h": time.Hour, "d": day, "w": 7 * day} {
		if rest, found := strings.CutSuffix(text, suffix); found {
			number, unit = rest, span
		}
	}
	count, err := strconv.ParseInt(number, 10, 64)
	if err != nil || count < 0 {
		return time.Time{}, fmt.Errorf("%q is not a time: write 7d, 2w, 36h, 2026-01-31 or all", text)
	}
	return now.Add(-time.Duration(min(count, math.MaxInt64/int64(unit))) * unit), nil
}
