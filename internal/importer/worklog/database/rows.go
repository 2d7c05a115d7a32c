package database

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"
)

// Row is what the rows of all three tables have in common.
type Row struct {
	Table  string
	ID     int64
	Title  string
	Agent  string
	System string
	Tags   Tags
	// Created is zero where the row has no time that can be read.
	Created time.Time
}

// Article is a row of knowledge_base.
type Article struct {
	Row
	Category, Content, URL string
	Updated                time.Time // zero when unknown
	IsProtocol             bool
}

// Entry is a row of entries: a piece of work that was done.
type Entry struct {
	Row
	TaskType, Details, Rationale, Outcome string
}

// Memory is a row of memories. Its title is its summary, or else its key.
type Memory struct {
	Row
	Type, Content, Status string
	Importance, Accesses  int
	// LastUsed is when it was last read, or else stored. It is zero when unknown.
	LastUsed time.Time
}

// The statuses of a memory.
const (
	Staging  = "staging"
	Promoted = "promoted"
	Archived = "archived"
)

// Articles returns the articles that keep accepts, by id.
func (db *DB) Articles(ctx context.Context, keep func(Article) bool) ([]Article, error) {
	return read(ctx, db, KnowledgeTable, []string{"category", "title", "content", "tags"}, parseArticle, keep)
}

// Entries returns the entries that keep accepts, by id.
func (db *DB) Entries(ctx context.Context, keep func(Entry) bool) ([]Entry, error) {
	return read(ctx, db, EntriesTable, []string{"agent", "title", "tags"}, parseEntry, keep)
}

// Memories returns the memories that keep accepts, by id.
func (db *DB) Memories(ctx context.Context, keep func(Memory) bool) ([]Memory, error) {
	return read(ctx, db, MemoriesTable, []string{"key", "content", "status", "tags", "promoted_at"}, parseMemory, keep)
}

func read[T any](ctx context.Context, db *DB, name string, required []string, parse func(record) T, keep func(T) bool) ([]T, error) {
	t, err := db.table(ctx, name, required...)
	if err != nil {
		return nil, err
	}
	var kept []T
	err = db.scan(ctx, t, "ORDER BY id", nil, func(r record) {
		if row := parse(r); keep(row) {
			kept = append(kept, row)
		}
	})
	return kept, err
}

func parseRow(table string, r record) Row {
	id, _ := strconv.ParseInt(r.text("id"), 10, 64) // an integer primary key
	row := Row{
		Table:   table,
		ID:      id,
		Title:   cmp.Or(r.text("title"), r.text("summary"), r.text("key")),
		Agent:   cmp.Or(r.text("source_agent"), r.text("agent")),
		System:  r.text("system"),
		Tags:    Tags(r.text("tags")),
		Created: parseTime(cmp.Or(r.text("timestamp"), r.text("created_at"))),
	}
	row.Agent = cmp.Or(row.Agent, cmp.Or(row.Tags.Values("agent")...))
	row.System = cmp.Or(row.System, cmp.Or(row.Tags.Values("system")...))
	return row
}

func parseArticle(r record) Article {
	isProtocol, _ := strconv.ParseBool(r.text("is_protocol")) // false without the column
	return Article{
		Row:        parseRow(KnowledgeTable, r),
		Category:   strings.ToLower(strings.TrimSpace(r.text("category"))),
		Content:    r.text("content"),
		URL:        r.text("source_url"),
		Updated:    parseTime(r.text("updated_at")),
		IsProtocol: isProtocol,
	}
}

func parseEntry(r record) Entry {
	return Entry{
		Row:       parseRow(EntriesTable, r),
		TaskType:  r.text("task_type"),
		Details:   r.text("details"),
		Rationale: r.text("decision_rationale"),
		Outcome:   r.text("outcome"),
	}
}

func parseMemory(r record) Memory {
	return Memory{
		Row:        parseRow(MemoriesTable, r),
		Type:       r.text("memory_type"),
		Content:    r.text("content"),
		Status:     cmp.Or(strings.ToLower(strings.TrimSpace(r.text("status"))), Staging),
		Importance: parseNumber(r.text("importance"), 5),
		Accesses:   parseNumber(r.text("access_count"), 1),
		LastUsed:   parseTime(cmp.Or(r.text("last_accessed"), r.text("created_at"))),
	}
}
