package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func jobState(checked string, runs int) string {
	return fmt.Sprintf("{\n  \"checked\": %q,\n  \"runs\": %d\n}\n", checked, runs)
}

func withFiles(more map[string]string) map[string]string {
	files := starterMemory()
	for path, content := range more {
		files[path] = content
	}
	return files
}

// at is the device with its clock set to an hour of one day.
func at(d *testkit.Device, hour int) *testkit.Device {
	return d.With(fmt.Sprintf("GIT_COMMITTER_DATE=2031-01-05T%02d:00:00Z", hour), fmt.Sprintf("GIT_AUTHOR_DATE=2031-01-05T%02d:00:00Z", hour))
}

func TestAProgramsFileNeverStopsTheNotes(t *testing.T) {
	t.Parallel()
	for _, pull := range []string{"memory sync", "pull", "pull --rebase"} {
		for name, hours := range map[string][2]int{"this commit is later": {9, 10}, "the remote's is later": {10, 9}} {
			t.Run(pull+"/"+name, func(t *testing.T) {
				t.Parallel()
				laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"state/job.json": jobState("2026-01-01T00:00:00Z", 1), "cron.log": "started\n"}))
				writeAll(laptop, map[string]string{"state/job.json": jobState("2026-03-01T00:00:00Z", 20), "cron.log": "started\nlaptop ran\n", "new.json": `{"a":1}`, "a.md": "A.\n"})
				at(laptop, hours[0]).Memory("sync").OK()
				writeAll(desktop, map[string]string{"state/job.json": jobState("2026-02-01T00:00:00Z", 30), "cron.log": "started\ndesktop ran\n", "new.json": `{"b":2}`, "b.md": "B.\n"})
				at(desktop, hours[1]).Commit("Run the job")

				said := desktop.Git(strings.Fields(pull)...).OK().Says("state/job.json", "runs").Omits("new.json, and").String()
				kept, lost := 30, 20
				if hours[0] > hours[1] {
					kept, lost = lost, kept
				}
				assertFileIs(desktop, "state/job.json", jobState("2026-03-01T00:00:00Z", kept))
				place := regexp.MustCompile(`runs is in: git show (\w+:state/job.json)`).FindStringSubmatch(said)
				if place == nil {
					t.Fatalf("no place is named for the other value: %s", said)
				}
				desktop.Git("reflog", "expire", "--expire=now", "--all").OK()
				desktop.Git("gc", "--quiet", "--prune=now").OK()
				desktop.Git("show", place[1]).OK().Says(fmt.Sprint(lost))

				desktop.Memory("sync").OK()
				laptop.Memory("sync").OK()
				testkit.AssertSame(laptop, desktop)
				laptop.Git("grep", "--all-match", "-e", "laptop ran", "-e", "desktop ran", "--", "cron.log").OK()
				laptop.Git("grep", "--all-match", "-e", `"a"`, "-e", `"b"`, "--", "new.json").OK()
			})
		}
	}
}

func TestAProgramsFileOutlivesItsDeletionElsewhere(t *testing.T) {
	t.Parallel()
	for _, plainPull := range []bool{false, true} {
		laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"job.json": jobState("never", 1)}))
		laptop.Remove("job.json")
		laptop.Memory("sync").OK()
		desktop.Write("job.json", jobState("never", 2))
		if plainPull { // git runs no merge driver for this, so it is left for the next sync
			desktop.Commit("Run the job")
			desktop.Git("pull").Fails()
		}
		desktop.Memory("sync").OK().Says("job.json was kept")
		laptop.Memory("sync").OK()
		assertFileIs(laptop, "job.json", jobState("never", 2))
	}
}

func TestScriptsPersonaAndThePolicysChoiceStillStop(t *testing.T) {
	t.Parallel()
	paths := []string{"ledger.json", "run.py", "skills/a/config.json"}
	files := withFiles(map[string]string{".memory/policy.toml": "[data]\npaths = [\"@defaults\", \"!ledger.json\"]\n", "job.json": jobState("never", 1)})
	for _, path := range paths {
		files[path] = jobState("never", 1)
	}
	laptop, desktop, _ := testkit.Pair(t, files)
	for _, path := range append(paths, "job.json") {
		laptop.Write(path, jobState("never", 2))
		desktop.Write(path, jobState("never", 3))
	}
	laptop.Memory("sync").OK()
	report := testkit.Decode[syncReport](desktop.Memory("sync", "--json").Exits(4).ErrorCode("conflict").Says("both devices changed job.json"))
	if want := []pathed{{paths[0]}, {paths[1]}, {paths[2]}}; !slices.Equal(report.Conflicts, want) {
		t.Fatalf("the conflicts are %v", report.Conflicts)
	}
}

func TestResolveTakesSeveralPathsOrAFolder(t *testing.T) {
	t.Parallel()
	paths := []string{"a.sh", "b.sh", "bin/c.sh", "bin/deep/d.sh", "binary.sh"}
	write := func(d *testkit.Device) {
		for _, path := range paths {
			d.Write(path, "echo "+d.Name+"\n")
		}
	}
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	write(laptop)
	laptop.Memory("sync").OK()
	write(desktop)
	desktop.Memory("sync").Exits(4)

	desktop.Memory("resolve", "a.sh", "missing.sh", "--mine", "--json").Exits(2).ErrorCode("no_conflict")
	desktop.Pipe("echo both\n", "git", "memory", "resolve", "bin", "--file", "-").Exits(2).Says("2 conflicts")
	if open := statusOf(desktop).Conflicts; len(open) != len(paths) {
		t.Fatalf("a refused resolve left %v", open)
	}
	desktop.Memory("resolve", "a.sh", "b.sh", "--mine").OK().Says("resolved: a.sh", "resolved: b.sh", "3 conflicts left")
	desktop.Memory("resolve", "bin/", "--theirs").OK().Says("1 conflict left")
	desktop.Memory("resolve", ".", "--mine").OK().Says("no conflict is left")
	for i, device := range []string{"desktop", "desktop", "laptop", "laptop", "desktop"} {
		assertFileIs(desktop, paths[i], "echo "+device+"\n")
	}
}

func TestResolvingAFolderKeepsANoteThatBothRenamed(t *testing.T) {
	t.Parallel()
	const old = "memory/2026-01-05.md"
	laptop, desktop, _ := testkit.Pair(t, starterMemory())
	laptop.Git("mv", old, "memory/a.md").OK()
	laptop.Memory("sync").OK()
	desktop.Git("mv", old, "memory/b.md").OK()
	desktop.Memory("sync").Exits(4)
	desktop.Memory("resolve", "memory", "--mine").OK().Says("no conflict is left")
	if assertFileIs(desktop, "memory/b.md", starterMemory()[old]); desktop.Exists("memory/a.md") {
		t.Error("the note has both names")
	}
}

func TestAValueThatGaveWayInAnAutostashIsNamedByTheNextSync(t *testing.T) {
	t.Parallel()
	for _, how := range []string{"--no-rebase", "--rebase"} {
		laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"job.json": jobState("2026-01-01", 1)}))
		laptop.Write("job.json", jobState("2026-03-01", 1))
		laptop.Memory("sync").OK()
		desktop.Write("b.md", "A note.\n")
		desktop.Commit("Add a note")
		desktop.Write("job.json", jobState("2026-02-01", 1))
		desktop.Git("pull", how, "--autostash").OK()
		place := regexp.MustCompile(`checked is in: git show (\w+:job.json)`).FindStringSubmatch(desktop.Memory("sync").OK().Stdout)
		if place == nil {
			t.Fatalf("after pull %s, no place is named for the other value", how)
		}
		desktop.Git("show", place[1]).OK().Says("2026-02-01")
		desktop.Memory("sync").OK().Omits("job.json")
	}
}
