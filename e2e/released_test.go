package e2e

import (
	"reflect"
	"slices"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestAnUpgradeKeepsWhatTheReleaseWrote(t *testing.T) {
	t.Parallel()
	release := buildRelease(t)
	for name, test := range map[string]func(laptop, desktop *testkit.Device, remote *testkit.Remote){
		"notes and their records":  upgradeKeepsNotes,
		"the guards":               upgradeKeepsGuards,
		"the review list":          upgradeKeepsReviewList,
		"an accepted held change":  upgradeKeepsApproval,
		"a half-resolved merge":    upgradeKeepsStoppedMerge,
		"the last step":            upgradeKeepsUndo,
		"an export":                upgradeReadsExport,
		"a killed remember":        upgradeTakesBackKilledRemember,
		"a killed sync":            upgradeTakesBackKilledSync,
		"a device that stays back": upgradeSyncsWithRelease,
		"a move to another remote": upgradeLeavesANoticeBesideTheRelease,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(releasedPair(t, release))
		})
	}
}

func upgradeKeepsNotes(_, d *testkit.Device, _ *testkit.Remote) {
	rememberVia(d, "The wiki runs on port 8080.", "--key", "wiki", "--topic", "servers", "--source", "MEMORY.md", "--expires", "2999-01-01")
	wiki := rememberVia(d, "The wiki runs on port 9090.", "--key", "wiki").ID
	rememberVia(d, "The draft is half done.", "--scope", "session")
	d.Memory("feedback", wiki, "stale").OK()
	d.Memory("recall", "wiki port").OK()
	d.Memory("dynamic", "init", "--path", "mem").OK()
	publishVia(d, "drink", "green tea")
	muxStore(d, muxShared, muxRow{ID: "old", File: "MEMORY.md", Content: "An imported version.\n"})
	muxImport(d)
	d.Memory("sync").OK()

	type answers struct {
		Entries, Session noteLists
		Versions         [2]struct{ Versions []noteVersion }
		Dynamic          string
	}
	ask := func() (a answers) {
		a.Entries = testkit.Decode[noteLists](d.Memory("list", "--json").OK().Says("port 9090", `"wiki"`))
		a.Session = testkit.Decode[noteLists](d.Memory("list", "--scope", "session", "--json").OK().Says("half done"))
		a.Versions[0] = testkit.Decode[struct{ Versions []noteVersion }](d.Memory("history", wiki, "--json").OK().Says("port 8080"))
		a.Versions[1] = testkit.Decode[struct{ Versions []noteVersion }](d.Memory("history", "MEMORY.md", "--json").OK().Says("imported"))
		a.Dynamic = dynamicVia(d, "get-state").Stdout + dynamicVia(d, "list", "--full").Says("green tea").Stdout
		return a
	}
	before, head := ask(), d.Head()
	upgrade(d)
	if after := ask(); !reflect.DeepEqual(after, before) {
		d.T.Fatalf("the release said\n%+v\nand now it is\n%+v", before, after)
	}
	d.Memory("explain", wiki).OK().Says("wiki port")
	d.Memory("search", "wiki").OK().Says("port 9090")
	d.Memory("recall", "wiki port").OK().Says("verify") // as it was marked stale
	if !muxImport(d).AlreadyImported {
		d.T.Fatal("the import was forgotten")
	}
	d.Memory("sync").OK()
	if changes := d.Git("diff", head).OK().Stdout; changes != "" {
		d.T.Fatalf("the upgrade changed the memory:\n%s", changes)
	}
}

func upgradeKeepsGuards(_, d *testkit.Device, remote *testkit.Remote) {
	d.Write(".memory/policy.toml", "version = 1\n[private]\npaths = [\"@defaults\", \"/drafts/\"]\n")
	d.Write("example.md", "A made-up key: "+testkit.FakeToken(71)+"\n")
	d.Memory("allow", secretFindings(d.Memory("scan", "example.md", "--json").Exits(3))[0].Fingerprint).OK()
	d.Memory("sync").OK()

	// Plain git comes first, so that it meets the hooks and settings as the release left them.
	upgrade(d)
	d.Write("drafts/letter.md", "Private.\n")
	d.Append("example.md", "It is allowed.\n")
	d.Commit("Write more")
	refusesASecret(d)
	d.Git("push").OK()
	remote.Git("ls-tree", "-r", "main").OK().Says("example.md").Omits("drafts")
	d.Git("push", "--force", "--no-verify", "origin", "HEAD~1:main").Fails().Says("would erase")
	d.Memory("sync").OK()
	awaitsReview(d)
	d.Memory("doctor").OK()
	d.Memory("uninstall").OK()
	d.Git("config", "--local", "--list").OK().Omits("memory::", "Ada")
}

func upgradeKeepsReviewList(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	laptop.Append("AGENTS.md", "Accepted long ago.\n")
	laptop.Append("SOUL.md", "I hum.\n")
	laptop.Write("skills/tea/SKILL.md", "Taken back later.\n")
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	desktop.Memory("accept", "AGENTS.md").OK()
	laptop.Remove("skills")
	laptop.Memory("sync").OK()
	desktop.Write("IDENTITY.md", "Written on this device.\n")
	desktop.Memory("sync").OK()
	laptop.Write(".gitattributes", "*.txt text\n")
	laptop.Memory("sync").OK()
	stopsWith(desktop, 4, "held", "sync")

	lists := func() {
		desktop.T.Helper()
		s := statusOf(desktop)
		if !slices.Equal(s.Unreviewed, []pathed{{"SOUL.md"}, {"skills/tea/SKILL.md"}}) || !slices.Equal(s.Held, []pathed{{".gitattributes"}}) {
			desktop.T.Fatalf("the status is %+v", s)
		}
		desktop.Memory("review").OK().Says("I hum.", "Taken back later.")
	}
	lists()
	upgrade(desktop)
	upgrade(laptop)
	lists()
	stopsWith(desktop, 4, "held", "sync")
	lists()
	laptop.Memory("sync").OK()
	awaitsReview(laptop, pathed{"IDENTITY.md"})
	desktop.Memory("accept").OK()
	converge(desktop, laptop, "I hum.")
	awaitsReview(desktop)
}

func upgradeKeepsApproval(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	desktop.Write(".memory/policy.toml", "version = 1\n[persona]\nincoming = \"hold\"\n")
	desktop.Memory("sync").OK()
	laptop.Append("SOUL.md", "I hum.\n")
	laptop.Memory("sync").OK()
	stopsWith(desktop, 4, "held", "sync")
	desktop.Memory("accept").OK()

	upgrade(desktop)
	converge(desktop, laptop, "I hum.")
	awaitsReview(desktop)
	laptop.Append("SOUL.md", "I whistle.\n")
	laptop.Memory("sync").OK()
	stopsWith(desktop, 4, "held", "sync")
}

func upgradeKeepsStoppedMerge(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	for _, d := range []*testkit.Device{laptop, desktop} {
		d.Append("SOUL.md", "The soul of the "+d.Name+".\n")
		d.Append("AGENTS.md", "The rules of the "+d.Name+".\n")
	}
	laptop.Memory("sync").OK()
	stopsWith(desktop, 4, "conflict", "sync")
	desktop.Memory("resolve", "AGENTS.md", "--theirs").OK()

	upgrade(desktop)
	if conflicts := statusOf(desktop).Conflicts; !slices.Equal(conflicts, []pathed{{"SOUL.md"}}) {
		desktop.T.Fatalf("the conflicts are %v", conflicts)
	}
	desktop.Memory("resolve", "SOUL.md", "--mine").OK()
	converge(desktop, laptop, "The rules of the laptop.", "The soul of the desktop.")
	awaitsReview(desktop)
}

func upgradeKeepsUndo(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	pushLine(laptop, "From the laptop.")
	desktop.Memory("sync", "--yes").OK()
	assertHolds(desktop, "From the laptop.")

	upgrade(desktop)
	desktop.Memory("undo", "--yes").OK()
	assertFileIs(desktop, "MEMORY.md", starterMemory()["MEMORY.md"])
}

func upgradeReadsExport(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	file, fresh := laptop.Path("../memory.bundle"), testkit.NewDevice(laptop.T, "fresh")
	rememberVia(laptop, "Bees like clover.")
	laptop.Memory("export", file).OK()
	fresh.Memory("join", file, "--bot", "Ada").OK()
	testkit.AssertSame(laptop, fresh)

	rememberVia(fresh, "The printer is on the third floor.")
	fresh.Memory("export", file).OK()
	desktop.Memory("join", file).OK()
	testkit.AssertSame(fresh, desktop)
}

func upgradeTakesBackKilledRemember(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	desktop.Append("MEMORY.md", "- Typed by hand.\n")
	killWithJournal(desktop, "draft.json", `remember "Bees like clover." --topic bees`)
	assertHolds(desktop, "- Bees like clover.")

	upgrade(desktop)
	rememberVia(desktop, "The printer is on the third floor.")
	converge(desktop, laptop, "Typed by hand.", "third floor")
	laptop.Git("log", "--patch").OK().Omits("clover")
}

func upgradeTakesBackKilledSync(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	bothBusy(laptop, desktop)
	killWithJournal(desktop, "move.json", "sync")
	assertHolds(desktop, "From the laptop.")

	upgrade(desktop)
	desktop.Append("desk.md", "Written after the kill.\n")
	converge(desktop, laptop, "From the laptop.", "From the desktop.", "Only here.", "Written after the kill.", "I am Grace")
	awaitsReview(desktop, pathed{"SOUL.md"})
	// Without the journal, the half-done merge would be committed as this device's own work.
	desktop.Git("log", "--no-merges", "--format=%B", "-S", "I am Grace").OK().Says("laptop").Omits("desktop")
}

func upgradeSyncsWithRelease(old, upgraded *testkit.Device, _ *testkit.Remote) {
	old.Memory("dynamic", "init", "--path", "mem").OK()
	old.Memory("sync").OK()
	upgraded.Memory("sync").OK()
	upgrade(upgraded)
	upgraded.Memory("doctor", "--fix").OK()
	for i, turn := range [][2]*testkit.Device{{upgraded, old}, {old, upgraded}} {
		from, to := turn[0], turn[1]
		fact := rememberVia(from, distinctFact(from.Name, i), "--new")
		from.Memory("feedback", fact.ID, "helped").OK()
		publishVia(from, from.Name, "tea of the "+from.Name)
		from.Append("SOUL.md", "Changed on the "+from.Name+".\n")
		from.Memory("sync").OK()
		to.Append("MEMORY.md", "- Meanwhile on the "+to.Name+".\n")
		to.Memory("sync").OK()
		from.Memory("sync").OK()
		for _, d := range turn {
			assertHolds(d, "Changed on the "+from.Name, "Meanwhile on the "+to.Name)
			assertStatusIs(d, "")
		}

		to.Memory("show", fact.ID).OK().Says(fact.Text)
		dynamicVia(to, "list", "--full").Says("tea of the " + from.Name)
		awaitsReview(from)
		awaitsReview(to, pathed{"SOUL.md"})
		to.Memory("accept").OK()
	}
}
