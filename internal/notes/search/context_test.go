package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/notes"
	"github.com/git-memory/git-memory/internal/notes/search/scan"
)

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestTheIndexOfANoteGrowsNoFasterThanTheNote(t *testing.T) {
	const timesSize = 50
	items := numbered(2000, "- tea %d\n")
	for name, content := range map[string]string{
		"many tags":     "---\ntags: [" + numbered(2000, "t%d, ") + "]\n---\n" + items,
		"long headings": "# " + numbered(2000, "a%d ") + "\n## " + numbered(2000, "b%d ") + "\n" + items,
		"a wide table":  numbered(2000, "| c%d ") + "|\n|-|\n" + numbered(2000, "| tea %d |\n"),
		"one long line": "---\ntags: [" + numbered(20_000, "t%d, ") + "]\n---\n" + numbered(20_000, "tea %d "),
	} {
		note := notes.Parse("a.md", []byte(content))
		fitContext(note, len(content))
		size := 0
		for _, p := range passagesOf(note.Entries, note.Labels) {
			size += len(p.postings)
		}
		if size < len(content)/4 || size > timesSize*len(content) {
			t.Errorf("%s: %d bytes of tokens for a note of %d", name, size, len(content))
		}
	}
}

func TestAnOrdinaryNoteKeepsItsHeadings(t *testing.T) {
	heading := strings.TrimSpace(numbered(100, "h%d "))
	content := "# " + heading + "\n" + numbered(50, "- tea %d\n")
	note := notes.Parse("a.md", []byte(content))
	if fitContext(note, len(content)); !slices.Equal(note.Entries[49].Headings, []string{heading}) {
		t.Errorf("got %q", note.Entries[49].Headings)
	}
}

func TestLargeNotesAreIndexedOneAtATime(t *testing.T) {
	large, small := slices.Repeat([]scan.File{{Size: notes.MaxBytes}}, 50), slices.Repeat([]scan.File{{Size: 100}}, 50)
	if batchOf(large) != 1 || batchOf(small) != 50 {
		t.Errorf("batches of %d and %d", batchOf(large), batchOf(small))
	}
}
