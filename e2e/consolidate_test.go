package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// GIT_MEMORY_TEST_WRITES=2000 runs this at length, against the standard ceiling.
func TestConsolidateHasNothingToDoAfterRepeatsAndCorrections(t *testing.T) {
	t.Parallel()
	writes, lines, files := 60, 20, map[string]string{".memory/policy.toml": indexOf(20)}
	if n, err := strconv.Atoi(os.Getenv("GIT_MEMORY_TEST_WRITES")); err == nil {
		writes, lines, files = n, 200, map[string]string{}
	}
	const own = "# Memory\n\nThe owner wrote this.\n"
	files["MEMORY.md"] = own
	k, random := newNotekeeper(t, files), rand.New(rand.NewPCG(3, 3))
	var latest []string
	for range writes {
		i := random.IntN(len(latest) + 1)
		switch choice := random.IntN(6); {
		case choice < 2 || i == len(latest):
			latest = append(latest, fmt.Sprintf("%s at most %d days", distinctFact([]string{"Ann", "Bob"}[len(latest)/676%2], len(latest)), random.IntN(9)))
			k.remember("add", latest[len(latest)-1], "--kind", []string{"fact", "preference"}[choice%2])
		case choice == 2:
			k.remember("noop", strings.ToLower(latest[i])+".")
		case choice == 3 && !strings.HasSuffix(latest[i], "sealed"):
			latest[i] += ", sealed"
			k.remember("update", latest[i])
		default:
			words := strings.Fields(latest[i])
			days, _ := strconv.Atoi(words[8])
			words[8] = strconv.Itoa(days + 1)
			latest[i] = strings.Join(words, " ")
			k.remember("update", latest[i])
		}
		k.indexFits(lines)
	}
	k.hasTexts(k.facts(), append(latest, "The owner wrote this.")...)
	for _, fact := range latest {
		k.is("top result", k.lists("search", strings.Join(strings.Fields(fact)[:3], " ")).Results[0].Text, fact)
	}
	if !strings.HasPrefix(k.Read("MEMORY.md"), own) || !k.Exists("topics/facts.md") {
		t.Errorf("the files are %q", k.Files())
	}
	k.Memory("consolidate").OK().Says("nothing to consolidate")
	k.isClean()
}

func TestConsolidateMergesWhatTwoDevicesBothWrote(t *testing.T) {
	t.Parallel()
	n := 0
	entry := func(text, fields string) string {
		n++
		return fmt.Sprintf("- %s <!-- mem:1 id=%012x at=2026-01-01T00:00:%02dZ %s -->\n", text, n, n, fields)
	}
	k := newNotekeeper(t, map[string]string{"MEMORY.md": "## Alice\n- On call\n- Likes tea\n- Alice likes rain\n- On call\n## Bob\n- On call\n## Remembered\n" +
		entry("Likes tea.", "by=laptop") + entry("Alice likes rain.", "by=laptop") +
		entry("The wiki listens on port 80", "by=laptop") + entry("The wiki listens on port 81", "by=desktop") +
		entry("Backups run nightly", "by=laptop") + entry("Backups run nightly to the NAS", "by=desktop") +
		entry("vim", "by=laptop name=editor") + entry("emacs", "by=desktop name=editor") +
		entry("User is allergic to peanuts", "by=laptop") + entry("User is allergic to shellfish", "by=desktop"),
	})
	k.decides("wiki port 81", "use", "")
	k.is("older value", k.lists("recall", "wiki port").Claims[1].Decision, "verify")
	k.json("status").OK().Says(`"consolidate_due":true`, "5 duplicates")
	gone := []string{"On call", "Alice likes rain.", "The wiki listens on port 80", "Backups run nightly", "vim"}
	k.hasTexts(k.lists("consolidate", "--dry-run").Merged, gone...)
	k.isClean()
	k.hasTexts(k.lists("consolidate").Merged, gone...)
	k.hasTexts(k.facts(), "On call", "On call", "Likes tea", "Likes tea.", "Alice likes rain",
		"The wiki listens on port 81", "Backups run nightly to the NAS", "emacs",
		"User is allergic to peanuts", "User is allergic to shellfish")
	k.json("status").OK().Says(`"consolidate_due":false`)
	k.Memory("consolidate").OK().Says("nothing to consolidate")
	k.isClean()
}

func TestConsolidateKeepsWhatOnlyLooksRepeated(t *testing.T) {
	t.Parallel()
	n := 0
	entry := func(text string) string {
		n++
		return fmt.Sprintf("- %s <!-- mem:1 id=%012x at=2026-01-01T00:00:%02dZ by=device%d -->\n", text, n, n, n)
	}
	k := newNotekeeper(t, map[string]string{
		"people.md": "**Ana**\n- Vegan\n\n**Ben**\n- Vegan\n\nCarol:\n" + entry("Plays chess") + "\nDan:\n" + entry("Plays chess"),
		"soup.md":   "1. Stir\n2. Wait\n3. Stir\n",
		"MEMORY.md": "## Remembered\n" + entry("Locker 12 is empty") + entry("Locker 14 is empty") +
			entry("Ana is allergic to milk") + entry("Ana is allergic to milk thistle") +
			entry("The build passes; the site is up") + entry("The build passes"),
	})
	k.hasTexts(k.lists("consolidate").Merged)
}

func TestConsolidateAloneMovesTheOwnersLines(t *testing.T) {
	t.Parallel()
	var facts []string
	for i := range 260 {
		facts = append(facts, distinctFact("Ann", i))
	}
	index := "# Memory\n\n- " + strings.Join(facts, "\n- ") + "\n"
	k := newNotekeeper(t, map[string]string{"MEMORY.md": index})
	if added := k.remember("add", "Bees like clover"); added.Warning == "" || k.Read("MEMORY.md") != index {
		t.Fatalf("got %+v", added)
	}
	k.Memory("status").OK().Says("consolidation is due: MEMORY.md is over its ceiling")
	k.Memory("consolidate").OK()
	k.Memory("status").OK().Omits("consolidat")
	k.indexFits(200)
	k.hasTexts(k.facts(), append(slices.Clone(facts), "Bees like clover")...)
	if now := k.Read("MEMORY.md"); !strings.HasPrefix(now, index[:5000]) || !strings.Contains(now, "(MEMORY-more.md)") || !strings.Contains(now, "(topics/facts.md)") {
		t.Errorf("the index is\n%s", now)
	}
}

func TestConsolidateSendsEventsOutFirst(t *testing.T) {
	t.Parallel()
	k := newNotekeeper(t, map[string]string{".memory/policy.toml": indexOf(24)})
	rule := k.remember("add", "Never push on Fridays", "--kind", "constraint")
	for i := range 15 {
		k.remember("add", distinctFact("Ann", i))
	}
	event := k.remember("add", "The office flooded", "--kind", "event")
	k.remember("add", "Bees like clover")
	k.is("event", k.one("show", event.ID).Path, "topics/events.md")
	k.is("constraint", k.one("show", rule.ID).Path, "MEMORY.md")
}
