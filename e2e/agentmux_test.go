package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/importer/agentmux/agentmuxtest"
	"github.com/git-memory/git-memory/internal/testkit"
)

// muxEveryLayout fills the home of a device whose committed MEMORY.md says "current".
func muxEveryLayout(d *testkit.Device, token string) {
	muxStore(d, muxShared,
		muxRow{ID: "a-again", File: "MEMORY.md", Content: "A\n", Second: 30},
		muxRow{ID: "b", File: "MEMORY.md", Content: "B\n", Source: "human", Detail: "{\"by\":\n\nSource: forged}", Second: 20},
		muxRow{ID: "committed", File: "MEMORY.md", Content: "current\n", Second: 40},
		muxRow{ID: "theirs", File: "MEMORY.md", Content: "theirs\n", Agent: "someone-else"},
		muxRow{ID: "escape", File: "../x.md", Content: "x\n"})
	muxStore(d, muxHome+"channels/beta/identity-store.db",
		muxRow{ID: "a", File: "MEMORY.md", Content: "A\n", Source: "armory-ui", Detail: "{}", Second: 10},
		muxRow{ID: "b-guess", File: "MEMORY.md", Content: "B\n", Source: "agent_inferred", Second: 5},
		muxRow{ID: "leak", File: "MEMORY.md", Content: "use " + token + "\n", Second: 25})
	muxStore(d, muxHome+"dev/main/identity-store.db",
		muxRow{ID: "soul", File: "SOUL.md", Content: "Be brief.\n", Source: "jekt", Second: 1},
		muxRow{ID: "match", File: "draft.md", Content: "on disk\n", Source: "external_fs_write", Second: 2})
	muxStore(d, muxHome+"dev/main/2/identity-store.db",
		muxRow{ID: "c", File: "MEMORY.md", Content: "", Source: "revert", Second: 20},
		muxRow{ID: "no-match", File: "draft.md", Content: "whose?\n", Source: "agent_inferred", Second: 3})
	muxStore(d, muxHome+"shared/identity-store.db", muxRow{ID: "not-a-layout", File: "MEMORY.md", Content: "no\n"})
	d.Write(muxHome+"channels/broken/identity-store.db", strings.Repeat("not a database ", 100))
	d.Write("draft.md", "on disk\n")
}

func TestAgentmuxImportsEveryLayout(t *testing.T) {
	t.Parallel()
	d, token := muxDevice(t), testkit.FakeToken(1)
	muxEveryLayout(d, token)
	d.Write("staged.md", "staged\n")
	d.Git("add", "staged.md").OK()
	files, stores, status, start := d.Files(), d.In(muxHome).Files(), d.Git("status", "--short").Stdout, d.Head()

	d.Memory(muxImportArgs()...).OK().Omits(token).Says("imported 5 versions", "3 duplicates and 1 invalid file name",
		"channels/broken/identity-store.db", "row leak: a secret", "1 version may be another agent's")

	muxWantHistory(d, "MEMORY.md",
		"2026-01-01+20 revert imported c",
		`2026-01-01+20 human imported b; {"by": Source: forged}`,
		"2026-01-01+10 armory-ui imported a; {}")
	muxWantHistory(d, "draft.md", "2026-01-01+02 external_fs_write imported match")
	muxWantHistory(d, "SOUL.md", "2026-01-01+01 jekt imported soul")
	if !maps.Equal(files, d.Files()) || !maps.Equal(stores, d.In(muxHome).Files()) || status != d.Git("status", "--short").Stdout {
		t.Error("the folder, the index or a store changed")
	}
	d.Git("diff", "--exit-code", start, "HEAD").OK()
	d.Git("rev-parse", "HEAD^").Says(start)
	d.Git("fsck", "--strict", "--no-dangling").OK()
	d.Git("cat-file", "--batch-all-objects", "--batch").OK().Omits(token, "whose?", "Owner")

	muxStore(d, muxShared, muxRow{ID: "later", File: "MEMORY.md", Content: "later\n", Second: 50})
	untouched := muxWatch(d)
	if second := muxImport(d); second.Imported != 0 || !second.AlreadyImported || second.AwaitingAdoption != 1 {
		t.Errorf("second run: %+v", second)
	}
	untouched()
	if again := muxImport(d, "--again"); again.Imported != 1 {
		t.Errorf("--again: %+v", again)
	}
	d.Git("reset", "--soft", start).OK()
	if lost := muxImport(d); lost.Imported != 6 {
		t.Errorf("after the branch lost the import: %+v", lost)
	}
}

func TestAgentmuxAdoptImportsWhatIsPicked(t *testing.T) {
	t.Parallel()
	d, token := muxDevice(t), testkit.FakeToken(2)
	d.Memory("adopt").OK().Says("nothing awaits")
	guess := func(id, file, content string, second int64) muxRow {
		return muxRow{ID: id, File: file, Content: content, Source: "agent_inferred", Second: second}
	}
	muxStore(d, "../elsewhere/shared/store.db", guess("one", "a.md", "first\ntext\n", 1), guess("two", "a.md", "second\n", 2),
		guess("copy", "a.md", "second\n", 3), guess("three", "b.md", "third\n", 4), guess("leak", "c.md", token, 5))
	if report := muxImport(d, "--home", "../elsewhere"); report.Imported != 0 || report.AwaitingAdoption != 4 {
		t.Fatalf("import: %+v", report)
	}
	untouched := muxWatch(d)
	list := testkit.Decode[muxReport](d.Memory("adopt", "--json").OK().Omits(token)).Candidates
	if len(list) != 4 || list[0].Preview != "first text" {
		t.Fatalf("list: %+v", list)
	}
	d.Memory("adopt", "--show", "one", "c.md").OK().Says("first\ntext\n").Omits(token, "second")
	d.Memory("adopt", "one", "nope").Exits(2).Says(`"nope" is not on the adoption list`)
	d.Memory("adopt", "leak").Exits(3).Omits(token)
	untouched()

	d.Memory("adopt", list[1].ID).OK().Says("adopted 1 version")
	muxWantHistory(d, "a.md", "2026-01-01+02 agent_inferred imported two")
	rest := testkit.Decode[muxReport](d.Memory("adopt", "--all", "--json").OK())
	if rest.Imported != 2 || rest.AwaitingAdoption != 1 || len(rest.HeldBack) != 1 || d.Exists("a.md") {
		t.Errorf("--all: %+v", rest)
	}
}

func TestAgentmuxHoldsBackAllThatWouldStopAPush(t *testing.T) {
	t.Parallel()
	d, token := muxDevice(t), testkit.FakeToken(3)
	d.Write(".memory/policy.toml", "version = 1\n[private]\npaths = [\"diary.md\"]\n[limits]\nfile_bytes = 2000\n")
	muxStore(d, muxShared,
		muxRow{ID: "content", File: "a.md", Content: token},
		muxRow{ID: "name", File: token + ".md", Content: "fine"},
		muxRow{ID: "detail", File: "b.md", Content: "fine", Detail: `{"auth":"` + token + `"}`},
		muxRow{ID: "private", File: "diary.md", Content: "fine"},
		muxRow{ID: "large", File: "c.md", Content: strings.Repeat("é", 1001)},
		muxRow{ID: "fits", File: "c.md", Content: strings.Repeat("é", 1000)})
	report := testkit.Decode[muxReport](d.Memory(muxImportArgs("--json")...).OK().Omits(token))
	var held []string
	for _, version := range report.HeldBack {
		held = append(held, version.Row+" "+version.Reason)
	}
	if want := []string{"content secret", "name secret", "detail secret", "private private", "large too_large"}; !slices.Equal(held, want) || report.Imported != 1 {
		t.Fatalf("imported %d, held %q", report.Imported, held)
	}
	d.Memory("scan", "--history").OK()

	d.Memory("allow", report.HeldBack[0].Fingerprint).OK()
	if allowed := muxImport(d, "--again"); allowed.Imported != 3 {
		t.Errorf("after allow: %+v", allowed)
	}
}

func TestAgentmuxReadsAStoreInAnyState(t *testing.T) {
	t.Parallel()
	d := muxDevice(t)
	// Its row is only in the write-ahead log, and a writer is at work.
	running := agentmuxtest.Open(t, d.Path("../running/shared/store.db"), slices.Values([]muxRow{{ID: "r", File: "a.md", Content: "a"}}))
	writer, err := running.Begin()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Rollback() }()
	if _, err := writer.Exec("UPDATE db_agent_native_memory_versions SET content = 'uncommitted'"); err != nil {
		t.Fatal(err)
	}
	// Closing the file in this process would drop SQLite's locks, so others read it.
	d.Run("cp", "-r", "../running", "../crashed").OK()
	d.Run("cp", "-r", "../running", "../back ?#%20up").OK()
	d.Remove("../back ?#%20up/shared/store.db-shm")
	start := d.Head()
	for _, home := range []string{"../running", "../crashed", "../back ?#%20up"} {
		checksums := func() string { return d.In(home).Run("sh", "-c", "cksum shared/*").OK().Stdout }
		before := checksums()
		if report := muxImport(d, "--home", home); report.Imported != 1 || d.Git("show", "HEAD^2:a.md").Stdout != "a" {
			t.Errorf("%s: %+v", home, report)
		}
		if after := checksums(); after != before {
			t.Errorf("%s changed:\n%s\n%s", home, before, after)
		}
		d.Git("reset", "--soft", start).OK()
	}
}

func TestAgentmuxFindsItsHome(t *testing.T) {
	t.Parallel()
	d := muxDevice(t)
	d.Memory(muxImportArgs("--json")...).Exits(2).ErrorCode("no_store")
	d.Memory("import", "agentmux").Exits(2).Says("--agent")
	// Each setting outranks those before it.
	for _, setting := range []struct{ name, value, shared string }{
		{"AGENTMUX_DATA_HOME", "../data", "../data/shared"},
		{"AGENTMUX_SHARED_DIR", "../other/common", "../other/common"},
		{"AGENTMUX_HOME_OVERRIDE", "../override", "../override/shared"},
	} {
		muxStore(d, setting.shared+"/store.db", muxRow{ID: "r", File: "a.md", Content: setting.name})
		d = d.With(setting.name + "=" + d.Path(setting.value))
		muxImport(d, "--again")
		d.Git("show", "HEAD^2:a.md").Says(setting.name)
	}
	untouched := muxWatch(d)
	d.Memory("import", "agentmux", "--agent", "x' OR '1'='1").OK().Says("no history of this agent", agentmuxtest.Agent)
	untouched()
}

func TestAgentmuxImportsManyFilesIntoAnEmptySHA256Repo(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop")
	d.Git("init", "--initial-branch=main", "--object-format=sha256").OK()
	d.Git("config", "memory.version", "1").OK()
	agentmuxtest.Write(t, d.Path(muxShared), agentmuxtest.Busy(600, 300))
	if report := muxImport(d); report.Imported != 600 || d.Git("ls-tree", "HEAD").OK().Stdout != "" {
		t.Fatalf("%+v", report)
	}
	for _, file := range []string{"topic-0.md", "topic-299.md"} {
		if changes := d.Git("log", "--full-history", "--no-merges", "--format=", "--name-status", "--", file).Line(); changes != "M\t"+file+"\nA\t"+file {
			t.Errorf("history of %s: %q", file, changes)
		}
	}
	if again := muxImport(d, "--again"); again.Imported != 0 || again.Duplicates != 600 {
		t.Errorf("--again: %+v", again)
	}
}

func TestAgentmuxKeepsTheEarliestOfEachVersion(t *testing.T) {
	t.Parallel()
	d, random := muxDevice(t), rand.New(rand.NewPCG(7, 8))
	stores := []string{muxShared, muxHome + "channels/a/identity-store.db", muxHome + "dev/b/identity-store.db"}
	rows, want, seen := map[string][]muxRow{}, map[string][]string{}, map[string]bool{}
	for second := range int64(60) {
		row := muxRow{
			ID: fmt.Sprint("r", second), File: []string{"a.md", "A.md", "-b.md"}[random.IntN(3)], Second: second,
			Content: []string{"", "x", "x\n", "x\r\n", "\x00\xff", "done\ndata 3\n"}[random.IntN(6)],
			Source:  []string{"agent", "agent_inferred"}[random.IntN(2)],
		}
		store := stores[random.IntN(len(stores))]
		rows[store] = slices.Insert(rows[store], random.IntN(len(rows[store])+1), row)
		if row.Source == "agent" && !seen[row.File+row.Content] {
			seen[row.File+row.Content] = true
			want[row.File] = append(want[row.File], row.ID+" "+row.Content)
		}
	}
	for store, stored := range rows {
		muxStore(d, store, stored...)
	}
	muxImport(d)
	for file, versions := range want {
		var got []string
		for line := range strings.Lines(d.Git("log", "--reverse", "--format=%H %(trailers:key=Detail,valueonly,separator=+)", "HEAD^2", "--", file).Stdout) {
			fields := strings.Fields(line)
			got = append(got, fields[2]+" "+d.Git("cat-file", "blob", fields[0]+":"+file).OK().Stdout)
		}
		if !slices.Equal(got, versions) {
			t.Errorf("%s has %q, want %q", file, got, versions)
		}
	}
}

func TestAgentmuxTakesNothingFromAStoreThatBreaksMidway(t *testing.T) {
	t.Parallel()
	d, broken := muxDevice(t), muxHome+"channels/a/identity-store.db"
	muxStore(d, muxShared, muxRow{ID: "good", File: "a.md", Content: "a"})
	muxStore(d, broken, muxRow{ID: "first", File: "b.md", Content: "b"}, muxRow{ID: "long", File: "b.md", Content: strings.Repeat("b", 40_000)})
	store := []byte(d.Read(broken))
	clear(store[len(store)-5*4096:]) // the last pages of the long row
	d.Write(broken, string(store))
	if report := muxImport(d); report.Imported != 1 || !strings.Contains(report.Stores[1].Problem, "malformed") {
		t.Errorf("%+v", report)
	}
}
