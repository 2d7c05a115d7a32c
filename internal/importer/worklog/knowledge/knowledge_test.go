package knowledge_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/git-memory/git-memory/internal/importer/worklog/knowledge"
)

func note(id int64, title, text string) knowledge.Note {
	return knowledge.Note{
		Source: knowledge.Source{Table: "knowledge_base", ID: id},
		Date:   time.Date(2026, 3, 4, 23, 0, 0, 0, time.UTC),
		Synced: time.Date(2026, 3, 9, 8, 0, 0, 0, time.UTC),
		Agent:  "jarvis", Category: "decisions", Title: title, Text: text,
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// file loads a base, files the notes, and saves what changed.
func file(t *testing.T, dir, docs string, kind knowledge.Kind, notes ...knowledge.Note) []knowledge.Outcome {
	t.Helper()
	base, err := knowledge.Load(dir, docs)
	if err != nil {
		t.Fatal(err)
	}
	var outcomes []knowledge.Outcome
	for _, n := range notes {
		outcomes = append(outcomes, base.File(n, kind))
	}
	for _, change := range base.Changes() {
		write(t, change.Path, string(change.Content))
	}
	return outcomes
}

func TestSectionsComeFromTheRowsOwnText(t *testing.T) {
	const source = "## References\n\n- Source: worklog knowledge_base #7\n- Synced: 2026-03-09\n"
	for name, test := range map[string]struct {
		kind       knowledge.Kind
		text, want string
	}{
		"no labels": {
			knowledge.Decision, "Use JWT.",
			"## Context\n\nUse JWT.\n\n## Decision\n\nUse JWT.\n\n## Consequences\n\n",
		},
		"prose that leads up to its choice": {
			knowledge.Decision, "Sessions do not scale, e.g. on mobile.\nWe chose JWT:\n- RS256. Not HS256.\n\nKeys last a day. This means that keys rotate. We will automate it.",
			"## Context\n\nSessions do not scale, e.g. on mobile.\n\n## Decision\n\nWe chose JWT:\n- RS256. Not HS256.\n\nKeys last a day.\n\n" +
				"## Consequences\n\nThis means that keys rotate. We will automate it.\n\n",
		},
		"prose that opens with its choice": {
			knowledge.Decision, "Use Postgres. MySQL lacks partial indexes.\nConsequences: one more service.",
			"## Context\n\nMySQL lacks partial indexes.\n\n## Decision\n\nUse Postgres.\n\n## Consequences\n\none more service.\n\n",
		},
		"prose whose choice is its title": {
			knowledge.Decision, "Builds are slow. The cache is cold.",
			"## Context\n\nBuilds are slow. The cache is cold.\n\n## Decision\n\nT\n\n## Consequences\n\n",
		},
		"Chinese prose": {
			knowledge.Decision, "会话无法扩展。我们决定用 JWT。代价是要轮换密钥。",
			"## Context\n\n会话无法扩展。\n\n## Decision\n\n我们决定用 JWT。\n\n## Consequences\n\n代价是要轮换密钥。\n\n",
		},
		"a reference keeps its own order": {
			knowledge.Reference, "Steps:\n1. Ask\n## Ports\n80", "Steps:\n1. Ask\n### Ports\n80\n\n",
		},
		"Chinese labels on one line": {
			knowledge.Decision, "背景：需要事务。决定：使用 PostgreSQL。影响：需要运维。",
			"## Context\n\n背景：需要事务。\n\n## Decision\n\n决定：使用 PostgreSQL。\n\n## Consequences\n\n影响：需要运维。\n\n",
		},
		"steps after a label of one line": {
			knowledge.Guide, "Requires: docker\n1. build\n2. push",
			"## Prerequisites\n\nRequires: docker\n\n## Steps\n\n1. build\n2. push\n\n## Troubleshooting\n\n",
		},
		"labels on one line": {
			knowledge.Decision, "Context: many clients. Decision: use JWT. Consequences: no sessions.",
			"## Context\n\nmany clients.\n\n## Decision\n\nuse JWT.\n\n## Consequences\n\nno sessions.\n\n",
		},
		"other words for a section keep their label": {
			knowledge.Decision, "**Problem:** leaks\r\n\r\n**Solution:** clean up\r\n\r\n**Notes:** timers too",
			"## Context\n\n**Problem:** leaks\n\n## Decision\n\n**Solution:** clean up\n\n**Notes:** timers too\n\n## Consequences\n\n",
		},
		"text above the first label": {
			knowledge.Decision, "We had two queues.\n## Decision\nKeep one.\n## Alternatives\nNone.",
			"## Context\n\nWe had two queues.\n\n## Decision\n\nKeep one.\n### Alternatives\nNone.\n\n## Consequences\n\n",
		},
		"code is not searched for labels, and is closed": {
			knowledge.Guide, "Monthly.\nPrerequisites: root\nSteps:\n```sh\n# Troubleshooting\nrenew",
			"Monthly.\n\n## Prerequisites\n\nroot\n\n## Steps\n\n```sh\n# Troubleshooting\nrenew\n```\n\n## Troubleshooting\n\n",
		},
	} {
		_, got, _ := strings.Cut(note(7, "T", test.text).Render(test.kind), "# T\n\n")
		if got != test.want+source {
			t.Errorf("%s:\n got %q\nwant %q", name, got, test.want+source)
		}
	}
}

func TestOnlyARepeatBumpsAnInsight(t *testing.T) {
	dir := t.TempDir()
	outcomes := file(t, dir, "", knowledge.Insight,
		note(1, "Retries", "Always retry on 503. Back off first."),
		note(12, "HTTP", "always  retry on 503; back off first"),
		note(3, "Retries", "Back off first."),
		note(4, "Retries", "Never retry on 503. Back off first."),
		note(1, "From another database", "Pin images"),
	)
	want := `# Insights

**[Score: 3] | 2026-03-04 | jarvis | Retries**
Always retry on 503. Back off first. Source: worklog knowledge_base #1, knowledge_base #12, knowledge_base #3

**[Score: 1] | 2026-03-04 | jarvis | Retries**
Never retry on 503. Back off first. Source: worklog knowledge_base #4

**[Score: 1] | 2026-03-04 | jarvis | From another database**
Pin images. Source: worklog knowledge_base #1
`
	if got := read(t, outcomes[0].Path); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBumpKeepsTheRestOfAHandWrittenFile(t *testing.T) {
	const before = "\uFEFF# Mine\r\n\r\n**[Score: 4] | 2025-01-01 | me | Docker**\r\nPin images.\r\n\r\n## Later\r\nNo newline"
	path := filepath.Join(t.TempDir(), "insights.md")
	write(t, path, before)
	file(t, filepath.Dir(path), "", knowledge.Insight, note(9, "Images", "Pin images"))
	want := strings.NewReplacer("Score: 4", "Score: 5", "images.", "images. Source: worklog knowledge_base #9").Replace(before)
	if got := read(t, path); got != want {
		t.Errorf("got %q", got)
	}
}

func TestNewInformationUpdatesTheDecision(t *testing.T) {
	dir := t.TempDir()
	outcomes := file(t, dir, "", knowledge.Decision,
		note(1, "Use JWT", "Decision: sign with RS256."),
		note(2, "use  jwt", "Sign with RS256"),
		note(3, "Use JWT", "Decision: sign with RS256.\nConsequences: keys must rotate."),
	)
	if outcomes[1].Action != knowledge.Duplicate || outcomes[2].Action != knowledge.Updated {
		t.Errorf("outcomes: %v", outcomes)
	}
	want := `---
title: "Use JWT"
type: decision
created: 2026-03-04
status: active
tags: [worklog-sync, decisions]
source: worklog-kb-1
updated: 2026-03-04
---

# Use JWT

## Context

## Decision

sign with RS256.

## Consequences

## Update 2026-03-04

### Consequences

keys must rotate.

## References

- Source: worklog knowledge_base #1
- Synced: 2026-03-09
- Source: worklog knowledge_base #3
`
	if got := read(t, filepath.Join(dir, "decisions", "2026-03-04-use-jwt.md")); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestOtherDocumentationCountsAsSaid(t *testing.T) {
	dir, docs := t.TempDir(), t.TempDir()
	adr := filepath.Join(docs, "adr", "0001.md")
	write(t, adr, "# Use JWT\n\nSign with RS256.")
	write(t, filepath.Join(docs, "ops.md"), "Intro.\n\n- Drain the node\n  before a reboot.\n- Do not restart the primary by hand.\n")

	insights := file(t, dir, docs, knowledge.Insight,
		note(1, "Reboots", "Drain the node before a reboot"), note(2, "Primary", "Restart the primary by hand"))
	if insights[0].Action != knowledge.Duplicate || insights[1].Action != knowledge.Added {
		t.Errorf("outcomes: %v", insights)
	}
	file(t, dir, docs, knowledge.Decision, note(3, "Use JWT", "Rotate keys."))
	want := "# Use JWT\n\nSign with RS256.\n\n## Update 2026-03-04\n\n### Decision\n\nRotate keys.\n\n## References\n\n- Source: worklog knowledge_base #3\n- Synced: 2026-03-09\n"
	if got := read(t, adr); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAQuotedConflictIsNotLeftAsOne(t *testing.T) {
	for _, kind := range kinds {
		path := file(t, t.TempDir(), "", kind, note(1, "Merge", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs"))[0].Path
		if content := read(t, path); !strings.Contains(content, "\n\\<<<<<<< ours\na\n") {
			t.Errorf("%s: %q", kind, content)
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for content, want := range map[string]string{
		"# No header\n":                                                   "no frontmatter",
		"---\ntitle: a: b\n---\n":                                         "cannot be read",
		"---\ntype: guide\ncreated: 2026-01-02\n---\n":                    "no title",
		"---\ntitle: a\ntype: memo\ncreated: 2026-01-02\n---\n":           `type is "memo"`,
		"---\ntitle: a\ntype: guide\ncreated: 02/01/2026\n---\n":          "created is",
		"---\ntitle: a\ntype: guide\ncreated: 2026-01-02\nstatus: x\n---": `status is "x"`,
	} {
		if err := knowledge.Validate([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

// checkFiling holds for any notes: the files are valid and where they belong,
// and filing the notes again changes nothing.
func checkFiling(t *testing.T, kind knowledge.Kind, notes ...knowledge.Note) {
	t.Helper()
	dir := t.TempDir()
	for _, outcome := range file(t, dir, "", kind, notes...) {
		content := read(t, outcome.Path)
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\x00\x1b\r") {
			t.Fatalf("not plain text: %q", content)
		}
		if kind == knowledge.Insight {
			continue
		}
		if filepath.Dir(outcome.Path) != filepath.Join(dir, string(kind)+"s") {
			t.Fatalf("escaped to %s", outcome.Path)
		}
		if err := knowledge.Validate([]byte(content)); err != nil {
			t.Fatalf("%v:\n%s", err, content)
		}
	}
	for i, outcome := range file(t, dir, "", kind, notes...) {
		if outcome.Action != knowledge.Unchanged && outcome.Action != knowledge.Duplicate {
			t.Fatalf("second filing of %+v: %s\n%s", notes[i], outcome.Action, read(t, outcome.Path))
		}
	}
}

var kinds = []knowledge.Kind{knowledge.Insight, knowledge.Decision, knowledge.Guide, knowledge.Reference}

func TestFilingTwiceChangesNothing(t *testing.T) {
	pieces := []string{
		"Pin it.", "Retry", " ", "\n", "\n\n", "\r\n", "```", "~~~", "## References", "# Top", "Context:", "**Steps:**", "1. ", "- ",
		"---", "|", "**[Score: 9] | x**", "Source: worklog knowledge_base #2", "数据库。", "\x1b[2J", "\xff", "Decision: go. ",
		"<<<<<<< ours", "We chose tea. ", "This means work. ", "It was slow. ", "pin the image tag ", "always ", "Updated 2026-01-01.",
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) string {
		var text strings.Builder
		for range random.IntN(most) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for round := range 400 {
		var notes []knowledge.Note
		for id := range int64(4) {
			notes = append(notes, note(id+1, []string{"Same", text(4)}[random.IntN(2)], text(10)))
		}
		checkFiling(t, kinds[round%len(kinds)], notes...)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(`a "b": c`, "yes", "Context: x. Decision: y\n```\nz", "Steps:\n1. go")
	f.Add("../数据库", "a, [b]", "**[Score: 2] | a | b | c**\nx", "## References\nSource: worklog #1")
	f.Fuzz(func(t *testing.T, title, category, first, second string) {
		notes := []knowledge.Note{note(1, title, first), note(2, title, second)}
		notes[0].Category = category
		for _, kind := range kinds {
			checkFiling(t, kind, notes...)
		}
	})
}

func TestAwkwardTitlesGetValidYAMLAndTheirOwnFiles(t *testing.T) {
	titles := map[string]string{
		`Say "no": a \ b`: "say-no-a-b", "Say no a b": "say-no-a-b-%d", "one\ntype: evil\n---": "one-type-evil",
		"../../etc/passwd": "etc-passwd", "数据库迁移": "数据库迁移", "部署流程": "部署流程", "???": "worklog-kb-%d",
		"CON": "con-guide", "CLAUDE": "claude-guide", strings.Repeat("长", 200): strings.Repeat("长", 26),
	}
	dir := t.TempDir()
	for id, title := range slices.Sorted(maps.Keys(titles)) {
		path := file(t, dir, "", knowledge.Guide, note(int64(id), title, "The same text in every one of them."))[0].Path
		if want := strings.Replace(titles[title], "%d", fmt.Sprint(id), 1) + ".md"; filepath.Base(path) != want {
			t.Errorf("%q is in %s, want %s", title, filepath.Base(path), want)
		}
		var keys struct{ Title, Type string }
		if err := yaml.Unmarshal([]byte(read(t, path)), &keys); err != nil {
			t.Fatal(err)
		}
		if keys.Title != strings.ReplaceAll(title, "\n", " ") || keys.Type != "guide" {
			t.Errorf("%q reads back as %+v", title, keys)
		}
	}
}
