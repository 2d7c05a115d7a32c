package knowledge_test

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

func TestAnEditedRowUpdatesWhatCitesIt(t *testing.T) {
	for _, kind := range []knowledge.Kind{knowledge.Insight, knowledge.Decision, knowledge.Guide} {
		dir := t.TempDir()
		first := file(t, dir, "", kind, note(1, "Timeout", "Set it to 30 seconds."))[0]
		edited := note(1, "The proxy's timeout", "Set it to 60 seconds.")
		edited.Revised = edited.Date.AddDate(0, 0, 2)
		for _, want := range []knowledge.Action{knowledge.Updated, knowledge.Unchanged} {
			if got := file(t, dir, "", kind, edited)[0]; got.Action != want || got.Path != first.Path {
				t.Fatalf("%s: got %+v, want %s in %s", kind, got, want, first.Path)
			}
		}
		before, after, _ := strings.Cut(read(t, first.Path), "30 seconds")
		if strings.Contains(before, "60") || !strings.Contains(after, "2026-03-06") || !strings.Contains(after, "60 seconds") || strings.Count(after, "#1") != 1 {
			t.Errorf("%s:\n%s", kind, read(t, first.Path))
		}
	}
}
