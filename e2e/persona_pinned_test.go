package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestAnEditToAPinnedNoteIsListedHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	notes := func(rule string) map[string]string {
		return map[string]string{
			"inline.md":     "---\n{title: Deploys, pinned: true}\n---\n" + rule,
			"powershell.md": "\xff\xfe" + strings.Join(strings.Split("---\r\npinned: true\r\n---\r\n"+rule, ""), "\x00") + "\x00",
		}
	}
	laptop, desktop, _ := testkit.Pair(t, notes("Deploy on Tuesdays."))
	for path, text := range notes("Deploy at any time.") {
		laptop.Write(path, text)
	}
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	status := testkit.Decode[struct{ Unreviewed []pathed }](desktop.Memory("status", "--json"))
	if len(status.Unreviewed) != 2 {
		t.Errorf("to review: %v", status.Unreviewed)
	}
}
