package worklog

import (
	"strings"

	"github.com/git-memory/git-memory/internal/importer/worklog/database"
	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

func sourceOf(row database.Row) knowledge.Source {
	return knowledge.Source{Table: row.Table, ID: row.ID}
}

// noteOf dates a note by its row, so that a sync writes the same files on any day.
func noteOf(row database.Row, category, text string) knowledge.Note {
	return knowledge.Note{
		Source: sourceOf(row), Date: row.Created, Agent: row.Agent,
		Category: category, Title: row.Title, Text: text,
	}
}

func articleNote(article database.Article) knowledge.Note {
	note := noteOf(article.Row, article.Category, article.Content)
	note.URL, note.Revised = article.URL, article.Updated
	if note.Date.IsZero() {
		note.Date = article.Updated
	}
	return note
}

func memoryNote(memory database.Memory) knowledge.Note {
	note := noteOf(memory.Row, memory.Type, memory.Content)
	if note.Date.IsZero() {
		note.Date = memory.LastUsed
	}
	return note
}

// entryNote labels an entry's columns where they are to become a decision's sections.
func entryNote(entry database.Entry, kind knowledge.Kind) knowledge.Note {
	var paragraphs []string
	for _, column := range []struct{ label, text string }{
		{"Context", entry.Details}, {"Decision", entry.Rationale}, {"Consequences", entry.Outcome},
	} {
		if strings.TrimSpace(column.text) == "" {
			continue
		}
		if kind == knowledge.Decision {
			paragraphs = append(paragraphs, "## "+column.label)
		}
		paragraphs = append(paragraphs, column.text)
	}
	return noteOf(entry.Row, entry.TaskType, strings.Join(paragraphs, "\n\n"))
}
