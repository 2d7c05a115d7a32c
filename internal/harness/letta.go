package harness

import (
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
)

// A Layout is the form that a harness demands of the notes in a memory.
type Layout int

// Letta Code's pre-commit hook checks its two layouts.
const (
	// FreeForm takes any Markdown.
	FreeForm Layout = iota
	// LettaSystem loads system/. A note needs a description, and may have no name.
	LettaSystem
	// LettaRoot loads the notes at the top. A note needs a name and a description,
	// and each folder a MEMORY.md, which has neither.
	LettaRoot
)

// LettaIndex is where remember writes in both layouts. Letta reads it on demand: what it
// always loads is persona, which neither merges nor takes an update unasked.
const LettaIndex = "reference/remembered.md"

// LettaNoteChars is the longest note that Letta's hook lets through by default.
const LettaNoteChars = 20_000

// Layout is the form of the memory at root. It is FreeForm for nil.
func (h *Harness) Layout(root string) Layout {
	if h == nil || h.Name != "letta" || h.isProfile {
		return FreeForm
	}
	// Letta tells its hook whether a MEMORY.md counts. Before it did, none counted on the local backend.
	told, _ := files.ReadText(filepath.Join(root, ".git", "letta-memory-layout-policy"))
	isLocalBackend := filepath.Base(filepath.Dir(filepath.Dir(root))) == "memfs"
	if strings.TrimSpace(told) == "legacy-only" || told == "" && isLocalBackend || !files.Has(filepath.Join(root, "MEMORY.md")) {
		return LettaSystem
	}
	return LettaRoot
}
