package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestStatusKnowsTheDevices(t *testing.T) {
	t.Parallel()
	laptop, desktop := datedPair(t)
	desktop.Write("desk.md", "- One.\n")
	atNoon(desktop, 4).Memory("sync").OK()
	laptop.Write("lap.md", "- Two.\n")
	atNoon(laptop, 2).Memory("sync", "--pull-only").OK()
	laptop.Memory("status").OK().Says("laptop (this device) last wrote on 2020-03-02 12:00", "desktop last wrote on 2020-03-04 12:00", "last reached the remote")

	longAgo := time.Date(2020, 3, 5, 12, 0, 0, 0, time.UTC)
	if err := os.Chtimes(desktop.Path(".git/memory/contact.json"), longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	desktop.Memory("status", "--json").OK().Says(`"last_contact":"2020-03-05T12:00:00Z"`, `{"name":"laptop","last_wrote":"2020-03-01T12:00:00Z","this":false}`)
	laptop.Memory("sync").OK()
	desktop.Git("fetch").OK()
	desktop.Memory("status").OK().Says("laptop last wrote on 2020-03-02").Omits("2020-03-05")

	// A long history is read once, and a rewritten one anew.
	before := laptop.Head()
	stream := "reset refs/heads/main\nfrom " + before + "\n"
	for i := range 30 {
		stream += fmt.Sprintf("commit refs/heads/main\ncommitter Ada <a@b> %d +0000\ndata <<END\nWork\n\nDevice: server\nEND\n", longAgo.Unix()+int64(i))
	}
	laptop.Pipe(stream, "git", "fast-import", "--quiet").OK()
	for range 2 {
		laptop.Memory("status").OK().Says("server last wrote on 2020-03-05 12:00", "desktop last wrote")
	}
	laptop.Git("update-ref", "HEAD", before).OK()
	laptop.Memory("status").OK().Omits("server")
}

func TestAMoveLeavesANoticeThatNoDeviceFollows(t *testing.T) {
	t.Parallel()
	laptop, desktop, old := copyOfPair(t)
	next := testkit.NewRemote(t)
	server := next.ServeHTTP()
	url := server.WithPassword(server.Password)
	untouched := old.State()
	offer := laptop.Memory("init", url).OK()
	laptop.Memory("sync").OK()
	if old.State() != untouched {
		t.Fatal("the notice was left unasked")
	}
	pasteHint(laptop, offer, "git memory init --leave-notice").OK()
	old.Git("log", "--all").OK().Says(server.URL, `"version": 1`).Omits(server.Password)

	pushLine(desktop, "Still sent to the old remote.")
	for _, command := range []string{"sync", "status"} {
		desktop.Memory(command).OK().Says("laptop moved this memory to " + server.URL).Omits("in sync")
	}
	desktop.Git("remote", "get-url", "origin").OK().Says(old.URL)
	next.Git("for-each-ref").OK().Omits("notes")
	testkit.NewDevice(t, "server").Memory("join", old.URL).OK().Says("laptop moved this memory")

	// To try the new URL and come back is no move.
	desktop.Memory("init", url).OK().Omits("--leave-notice")
	desktop.Memory("init", old.URL).OK()
	desktop.Memory("sync").OK().Says("moved this memory")

	// A host's importer copies every ref.
	next.Git("fetch", old.URL, "refs/notes/*:refs/notes/*").OK()
	laptop.Memory("sync").OK().Omits("moved")

	notice := old.Git("rev-parse", "refs/notes/git-memory/moved").OK().Line()
	laptop.Memory("init", old.URL).OK()
	laptop.Memory("sync").OK().Omits("moved")
	desktop.Memory("sync").OK().Omits("moved")
	desktop.Memory("status").OK().Says("in sync")
	old.Git("merge-base", "--is-ancestor", notice, "refs/notes/git-memory/moved").OK()
}

func TestAMoveGoesOnWithoutTheOldRemote(t *testing.T) {
	t.Parallel()
	laptop, _, old := copyOfPair(t)
	stopsWith(laptop, 2, "usage", "init", "--leave-notice")
	laptop.Memory("init", "file://"+old.URL).OK().Omits("--leave-notice")
	laptop.Memory("sync").OK()
	old.Remove(".")
	laptop.Memory("init", testkit.NewRemote(t).URL, "--leave-notice").OK().Says("no notice was left")
	laptop.Memory("sync").OK().Says("pushed")
	laptop.Memory("init", "--leave-notice").Exits(5).Says("the move itself is done")
}

func TestAMachinesMoveIsReportedOnce(t *testing.T) {
	t.Parallel()
	laptop, desktop, old := enrolledPair(t, "api")
	desktop.Memory("sync", "--all").OK()
	next := testkit.NewRemote(t)
	pasteHint(laptop, laptop.Memory("init", next.URL, "--all").OK(), "git memory init --all --leave-notice").OK()
	laptop.Memory("sync", "--all").OK().Omits("moved")
	for _, command := range [][]string{{"sync"}, {"sync", "--quiet"}, {"status"}} {
		said := desktop.Memory(append(command, "--all")...).OK().Says("git memory init " + next.URL + " --all").Omits("in sync")
		if strings.Count(said.Stdout, "moved these memories") != 1 {
			t.Errorf("want it once:\n%s", said)
		}
	}
	enrol(laptop, old.URL)
	desktop.Memory("sync", "--all").OK().Says("in sync").Omits("moved")
	desktop.Memory("status", "--all").OK().Says("laptop last wrote", "last reached the remote").Omits("moved")
}

func upgradeLeavesANoticeBesideTheRelease(laptop, desktop *testkit.Device, _ *testkit.Remote) {
	upgrade(laptop)
	laptop.Memory("init", testkit.NewRemote(laptop.T).URL, "--leave-notice").OK().Says("left a notice")
	desktop.Write("desk.md", "- Still here.\n")
	desktop.Memory("sync").OK().Says("pushed").Omits("warning")
	desktop.Git("pull").OK()
	upgrade(desktop)
	desktop.Memory("sync").OK().Says("laptop moved this memory")
}
