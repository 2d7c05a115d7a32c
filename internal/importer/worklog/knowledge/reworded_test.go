package knowledge_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

func TestARewordedInsightIsBumpedAndAnotherFactIsNot(t *testing.T) {
	const added, bumped, bumpedAndKept = "added", "bumped", "bumped and kept"
	for _, c := range [][3]string{
		{"We deploy on Fridays.", "On Fridays we deploy", bumped},
		{"Pin the image tags.", "Pin image tags", bumped},
		{"Use override files for environment-specific config.", "Environment-specific configs belong in override files.", bumpedAndKept},
		{"Always return a cleanup function from useEffect.", "useEffect should always return a function for cleanup.", bumpedAndKept},
		{"Pin the image tag.", "Always pin image tags in production.", bumpedAndKept},
		{"部署之前先备份数据库。", "先备份数据库，然后部署。", bumpedAndKept},
		{"Invoice 1041 is paid.", "Invoice 1042 is paid.", added},
		{"The invoice 1041 was paid by card.", "Paid by card: invoice 1042.", added},
		{"发票1041已经付款。", "发票1042已经付款。", added},
		{"The owner's son is allergic to peanuts.", "The owner's son is allergic to shellfish.", added},
		{"Ana leads the billing team in Porto.", "Ben leads the billing team in Porto.", added},
		{"The team prefers tabs over spaces.", "The team prefers spaces over tabs.", added},
		{"Restart the primary by hand.", "Don't restart the primary by hand.", added},
		{"Always retry failed uploads to the mirror.", "Stop retrying failed uploads to the mirror.", added},
		{"Back up the database before a migration.", "Back up the database after a migration.", added},
		{"Delete the cache folder with rm -r", "Delete the cache folder with rm -f", added},
	} {
		dir, second := t.TempDir(), note(2, "Other title", c[1])
		outcome := file(t, dir, "", knowledge.Insight, note(1, "Title", c[0]), second)[1]
		got, content := string(outcome.Action), read(t, outcome.Path)
		if got == bumped && strings.Contains(content, "Other title\".\n"+c[1]) {
			got = bumpedAndKept
		}
		if got != c[2] || strings.Contains(content, "[Score: 2]") == (got == added) {
			t.Errorf("%q after %q: %s, want %s", c[1], c[0], got, c[2])
		}
		if file(t, dir, "", knowledge.Insight, second, note(1, "Title", c[0])); read(t, outcome.Path) != content {
			t.Errorf("a second sync gave:\n%s", read(t, outcome.Path))
		}
	}
}

func TestANumberInTheTitleNamesAnotherSubject(t *testing.T) {
	outcomes := file(t, t.TempDir(), "", knowledge.Insight, note(1, "Invoice 1041", "Paid."), note(2, "Invoice 1042", "Paid."), note(3, "1042", "Paid"))
	if content := read(t, outcomes[0].Path); !strings.Contains(content, "[Score: 2] | 2026-03-04 | jarvis | Invoice 1042") {
		t.Error(content)
	}
}

func TestANameInTheTitleNamesAnotherSubject(t *testing.T) {
	const text = "Allergic to peanuts."
	outcomes := file(t, t.TempDir(), "", knowledge.Insight, note(1, "Priya's diet", text), note(2, "Omar's diet", text), note(3, "The diet of Omar", text))
	if content := read(t, outcomes[0].Path); !strings.Contains(content, "[Score: 2] | 2026-03-04 | jarvis | Omar's diet") || !strings.Contains(content, "[Score: 1]") {
		t.Error(content)
	}
}

func TestACitationWithNoBreakSpacesStillCounts(t *testing.T) {
	dir, first := t.TempDir(), note(1, "Images", "Pin the image tag.")
	path := file(t, dir, "", knowledge.Insight, first)[0].Path
	write(t, path, strings.ReplaceAll(read(t, path), " ", "\u00a0"))
	if got := file(t, dir, "", knowledge.Insight, first)[0]; got.Action != knowledge.Unchanged {
		t.Errorf("got %+v", got)
	}
}

func TestNoWordOfAnInsightIsLost(t *testing.T) {
	words, random := strings.Fields("pin image tag never cache 1041 1042 staging Ana Ben"), rand.New(rand.NewPCG(3, 4))
	for range 60 {
		var notes []knowledge.Note
		for id := range int64(8) {
			random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
			notes = append(notes, note(id+1, "Title", strings.Join(words[:6+random.IntN(4)], " ")))
		}
		dir := t.TempDir()
		content := read(t, file(t, dir, "", knowledge.Insight, notes...)[0].Path)
		for entry := range strings.SplitSeq(content, "**[Score:") {
			for _, n := range notes {
				for word := range strings.FieldsSeq(n.Text) {
					if strings.Contains(entry, n.Source.String()) && !strings.Contains(entry, word) {
						t.Fatalf("%q is missing from:\n%s", n.Text, entry)
					}
				}
			}
		}
		checkFiling(t, knowledge.Insight, notes...)
	}
}

func TestADecisionWithoutContextOrSyncDateIsNotTakenForEdited(t *testing.T) {
	const text = "Sessions do not scale. We chose JWT. This means that keys rotate."
	const earlier = "---\ntitle: \"Auth\"\ntype: decision\ncreated: 2026-03-04\nstatus: active\ntags: [worklog-sync, decisions]\nsource: worklog-kb-1\n---\n\n" +
		"# Auth\n\n## Context\n\n## Decision\n\n" + text + "\n\n## Consequences\n\n## References\n\n- Source: worklog knowledge_base #1\n"
	dir := t.TempDir()
	path := filepath.Join(dir, "decisions", "2026-03-04-auth.md")
	write(t, path, earlier)
	if got := file(t, dir, "", knowledge.Decision, note(1, "Auth", text))[0]; got.Action != knowledge.Unchanged || read(t, path) != earlier {
		t.Errorf("got %+v", got)
	}
}

func TestTheShapeOfATextGivesItsKind(t *testing.T) {
	for text, want := range map[string]knowledge.Kind{
		"**Problem:** leaks\n\n**Solution:** clean up": knowledge.Insight,
		"Output:\n```\n1. a\n2. b\n```":                knowledge.Insight,
		"To renew:\r\n1. Stop it\r\n2. Run certbot":    knowledge.Guide,
		"## Steps\nStop it, and run certbot.":          knowledge.Guide,
		"Context: two queues. Decision: keep one.":     knowledge.Decision,
	} {
		if got := knowledge.KindByShape(text); got != want {
			t.Errorf("%q is a %s", text, got)
		}
	}
}
