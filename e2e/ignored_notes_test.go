package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// syncedOmits syncs, and checks that no commit or file that left the device has the text.
func syncedOmits(d *testkit.Device, text string) {
	d.T.Helper()
	d.Memory("sync").OK()
	d.Git("log", "-p", "@{upstream}").OK().Omits(text)
}

func TestNoCommitQuotesAnIgnoredNote(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	k := notekeeper{laptop}
	k.Write("health.md", "# Health\n")
	k.Memory("ignore", "health.md").OK()
	id := k.remember("add", "Ana takes the HUSH tablets", "--topic", "health.md", "--key", "HUSH-key", "--source", "the HUSH clinic").ID
	backup := k.one("forget", id).Backup
	k.Git("show", backup+":health.md").OK().Says("HUSH tablets")
	syncedOmits(laptop, "HUSH")
}

func TestNoEntryLeavesAnIgnoredIndex(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	k := notekeeper{laptop}
	k.remember("add", "The rate limit is 100", "--key", "rate")
	then := k.Head()
	k.remember("update", "The rate limit is 200", "--key", "rate")
	k.Memory("ignore", "MEMORY.md").OK()
	for i := range 110 {
		k.Append("MEMORY.md", fmt.Sprintf("- HUSH %d <!-- mem:1 id=%012x at=2026-01-01T00:00:00Z by=laptop -->\n", i, i))
	}
	k.Append("MEMORY.md", strings.Repeat("\nHUSH, by hand.\n", 110))
	rollBack(laptop, "rate", "--to", then)
	k.remember("add", "Bees like clover")
	k.Memory("consolidate").OK()
	syncedOmits(laptop, "HUSH")
}

func TestConsolidateDropsNoSyncedEntryForAnIgnoredOne(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, nil)
	k.remember("add", "Ana keeps bees")
	k.Write("mine.md", "- Ana keeps bees\n")
	k.hasTexts(k.lists("consolidate", "--dry-run").Merged, "Ana keeps bees")
	k.Memory("ignore", "mine.md").OK()
	k.hasTexts(k.lists("consolidate").Merged)
}

func TestATakeBackRefusesTextThatOnlyThisDeviceIgnoredThen(t *testing.T) {
	t.Parallel()
	laptop, _, _ := copyOfPair(t)
	laptop.Write("diary.md", "- Shared once.\n")
	laptop.Memory("sync").OK()
	then, excluded := laptop.Head(), laptop.Read(".git/info/exclude")
	laptop.Git("rm", "diary.md").OK()
	laptop.Memory("sync").OK()
	laptop.Append(".git/info/exclude", "diary.md\n")
	laptop.Write("diary.md", "- HUSH\n")
	done := rollBack(laptop, "diary.md", "--to", then)
	laptop.Write(".git/info/exclude", excluded)
	laptop.Run("sh", "-c", done.TakeBack).Exits(3).Says("was ignored then")
	syncedOmits(laptop, "HUSH")
}
