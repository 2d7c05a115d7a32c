package worklog

import (
	"time"

	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
	"github.com/git-memory/git-memory/internal/notes"
)

// Report is what a sync did, or in a dry run would do. It is safe to print.
type Report struct {
	DryRun        bool          `json:"dry_run"`
	Date          string        `json:"date"` // in UTC
	Configuration Configuration `json:"configuration"`
	Reviewed      Reviewed      `json:"reviewed"`
	Promoted      []Promotion   `json:"promoted"`
	Added         Added         `json:"added"`
	Commit        string        `json:"commit,omitempty"`
	Validation    Validation    `json:"validation"`
	StatusUpdates StatusUpdates `json:"status_updates"`
	Cleanup       Cleanup       `json:"cleanup"`
	OtherSystems  []Row         `json:"other_systems"`
	PendingReview []Pending     `json:"pending_review"`
	Unread        []notes.Flaw  `json:"unread,omitempty"`
}

// Configuration is where a sync read and wrote.
type Configuration struct {
	Mode          string    `json:"mode"` // "standalone", or "docs-integrated" with a DocsRoot
	Backend       string    `json:"backend"`
	Database      string    `json:"database"`
	KnowledgeBase string    `json:"knowledge_base"`
	DocsRoot      string    `json:"docs_root"`
	System        string    `json:"system"`
	Since         time.Time `json:"since"`
}

// Reviewed counts the rows that were looked at.
type Reviewed struct {
	Knowledge int `json:"knowledge_base"`
	Entries   int `json:"entries"`
	Memories  int `json:"memories"`
}

// Added counts the new insights and documents.
type Added struct {
	Insights   int `json:"insights"`
	Decisions  int `json:"decisions"`
	Guides     int `json:"guides"`
	References int `json:"references"`
}

func (a *Added) count(kind knowledge.Kind) {
	switch kind {
	case knowledge.Insight:
		a.Insights++
	case knowledge.Decision:
		a.Decisions++
	case knowledge.Guide:
		a.Guides++
	case knowledge.Reference:
		a.References++
	}
}

// Row names a row of the worklog.
type Row struct {
	knowledge.Source
	Title  string `json:"title"`
	Agent  string `json:"agent,omitempty"`
	System string `json:"system,omitempty"`
}

// Promotion is a row and the file that now says it.
type Promotion struct {
	Row
	Kind   knowledge.Kind   `json:"kind"`
	Action knowledge.Action `json:"action"`
	Path   string           `json:"path"`
}

// Pending is a row that no rule decides.
type Pending struct {
	Row
	// Handle is its ID for --promote.
	Handle string `json:"handle"`
	Reason string `json:"reason"`
}

// Validation is what the checks found in the files that were written.
type Validation struct {
	Files     int      `json:"files"`
	Problems  []string `json:"problems"`
	Validator string   `json:"validator"` // "not set", "not run", "passed" or "failed"
}

// StatusUpdates counts the changes to the worklog.
type StatusUpdates struct {
	Tagged   int `json:"tagged"`
	Promoted int `json:"promoted"`
	Archived int `json:"archived"`
}

// Cleanup is the rows that can be deleted, or were.
type Cleanup struct {
	Requested bool   `json:"requested"`
	Rows      []Row  `json:"rows"`
	Deleted   bool   `json:"deleted"`
	Backup    string `json:"backup,omitempty"`
}
