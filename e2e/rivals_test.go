package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

const (
	plans  = "# Plans\n\n- Water the plants\n"
	monday = "Deploy on Monday"
	friday = "Deploy on Friday"
)

type rivalReport struct {
	Warnings []string
	Rivals   []struct {
		Path, Text string
		Line       int
		OtherLine  int    `json:"other_line"`
		OtherText  string `json:"other_text"`
	}
}

// deployDays gives a laptop that has sent one day, and a desktop that has written another.
func deployDays(t *testing.T) (laptop, desktop *testkit.Device) {
	t.Helper()
	laptop, desktop, _ = testkit.Pair(t, withFiles(map[string]string{"plans.md": plans}))
	laptop.Append("plans.md", "- "+monday+"\n")
	laptop.Memory("sync").OK().Omits("rivals")
	desktop.Append("plans.md", "- "+friday+"\n")
	return laptop, desktop
}

// daysIn returns the lines of a file that hold the two days.
func daysIn(t *testing.T, text string) (numbers []int) {
	t.Helper()
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, monday) || strings.Contains(line, friday) {
			numbers = append(numbers, i+1)
		}
	}
	if len(numbers) != 2 {
		t.Fatalf("both days should be kept:\n%s", text)
	}
	return numbers
}

func assertSaysDays(t *testing.T, said testkit.Result, text string) {
	t.Helper()
	days := daysIn(t, text)
	said.Says(fmt.Sprintf("plans.md:%d and plans.md:%d", days[0], days[1]), monday, friday, "both were kept").Omits("<!--")
	if count := strings.Count(said.String(), "may be rivals"); count != 1 {
		t.Errorf("it is said %d times: %s", count, said)
	}
}

func assertReportsDays(t *testing.T, said testkit.Result, path, text string) {
	t.Helper()
	days, rivals := daysIn(t, text), testkit.Decode[rivalReport](said).Rivals
	if len(rivals) != 1 {
		t.Fatalf("the rivals are %+v", rivals)
	}
	r, lines := rivals[0], strings.Split(text, "\n")
	if r.Path != path || !slices.Equal([]int{r.Line, r.OtherLine}, days) || !slices.Equal(slices.Sorted(slices.Values([]string{r.Text, r.OtherText})), []string{friday, monday}) ||
		!strings.Contains(lines[r.Line-1], r.Text) {
		t.Errorf("the rivals are %+v in:\n%s", r, text)
	}
}

func TestRivalsAreSaidOnceByEveryWayToPull(t *testing.T) {
	t.Parallel()
	for _, pull := range []string{"memory sync", "memory sync --pull-only", "pull", "pull --rebase"} {
		t.Run(pull, func(t *testing.T) {
			t.Parallel()
			laptop, desktop := deployDays(t)
			desktop.Commit("Choose a day")
			desktop.Write("plans.md", "Read me first.\n\n"+desktop.Read("plans.md")) // a later commit moves the lines
			desktop.Commit("Add an opening")
			said := desktop.Git(strings.Fields(pull)...).OK().Says("git memory sync")
			assertSaysDays(t, said, desktop.Read("plans.md"))

			laptop.Write("plans.md", strings.Replace(laptop.Read("plans.md"), "plants", "roses", 1))
			laptop.Memory("sync").OK()
			desktop.Memory("sync", "--json").OK().Says(`"rivals":[]`).Omits(monday)
			laptop.Git("pull").OK().Omits("rivals")

			desktop.Write("plans.md", strings.Replace(desktop.Read("plans.md"), "- "+monday+"\n", "", 1))
			desktop.Memory("sync").OK().Omits("rivals")
			laptop.Memory("sync").OK().Omits("rivals")
			if text := laptop.Read("plans.md"); strings.Contains(text, monday) || !strings.Contains(text, friday) {
				t.Errorf("after the hint, the note is:\n%s", text)
			}
		})
	}
}

func TestRivalsThatWereRememberedAreInTheJSON(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, map[string]string{"MEMORY.md": "# Memory\n"})
	laptop.Memory("remember", monday, "--topic", "work").OK()
	desktop.Memory("remember", friday, "--topic", "work").OK()
	laptop.Memory("sync").OK()
	said := desktop.Memory("sync", "--json").OK()
	assertReportsDays(t, said, "topics/work.md", desktop.Read("topics/work.md"))
	if warnings := testkit.Decode[rivalReport](said).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], friday) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestRivalsAreSaidWhenAConflictIsResolved(t *testing.T) {
	t.Parallel()
	for _, pull := range []string{"memory sync", "pull"} {
		laptop, desktop := deployDays(t)
		laptop.Write("plans.md", strings.Replace(laptop.Read("plans.md"), "plants", "roses", 1))
		laptop.Memory("sync").OK()
		desktop.Write("plans.md", strings.Replace(desktop.Read("plans.md"), "plants", "lawn", 1))
		desktop.Commit("Change the plans")
		desktop.Git(strings.Fields(pull)...).Fails().Omits("rivals")
		said := desktop.Memory("resolve", "plans.md", "--mine", "--json").OK()
		assertReportsDays(t, said, "plans.md", desktop.Read("plans.md"))
		desktop.Memory("sync").OK().Omits("rivals")
	}
}

func TestRivalsAreSaidByAJoin(t *testing.T) {
	t.Parallel()
	_, _, remote := testkit.Pair(t, map[string]string{"plans.md": plans + "- " + monday + "\n"})
	tablet := testkit.NewDevice(t, "tablet")
	tablet.Write("plans.md", "# Plans\n\n- "+friday+"\n")
	said := tablet.Memory("join", remote.URL, "--merge").OK()
	assertSaysDays(t, said, tablet.Read("plans.md"))
	tablet.Memory("sync").OK().Omits("rivals")
}

func TestRivalsInAnAutostashAreSaidByTheNextSync(t *testing.T) {
	t.Parallel()
	for _, how := range []string{"--no-rebase", "--rebase"} {
		_, desktop := deployDays(t)
		desktop.Write("b.md", "A note.\n")
		desktop.Git("add", "b.md").OK()
		desktop.Git("commit", "-m", "Add a note").OK()
		desktop.Git("pull", how, "--autostash").OK().Omits("rivals")
		assertSaysDays(t, desktop.Memory("sync").OK(), desktop.Read("plans.md"))
		desktop.Memory("sync").OK().Omits("rivals")
	}
}

func TestRivalsHaveTheLinesOfASyncsLastMerge(t *testing.T) {
	t.Parallel()
	laptop, desktop := deployDays(t)
	laptop.Write("plans.md", "Read me first.\n\n"+laptop.Read("plans.md"))
	laptop.Commit("Add an opening")
	// The laptop's push lands between the desktop's merge and its push.
	hooks := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nunset $(git rev-parse --local-env-vars)\ngit -C '%s' push --quiet\n", laptop.Path("."))
	if err := os.WriteFile(filepath.Join(hooks, "post-merge"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	desktop.Git("config", "core.hooksPath", hooks).OK()
	said := desktop.Memory("sync").OK()
	if text := desktop.Read("plans.md"); !strings.HasPrefix(text, "Read me first.") {
		t.Fatalf("the sync merged only once:\n%s", text)
	}
	assertSaysDays(t, said, desktop.Read("plans.md"))
}

func TestRivalsAreSaidByMergeFile(t *testing.T) {
	t.Parallel()
	d := deviceWithVersions(t, plans, plans+"- "+monday+"\n", plans+"- "+friday+"\n")
	d.Write("again", d.Read("ours"))
	assertSaysDays(t, d.Memory("merge-file", "base", "ours", "theirs", "plans.md").OK(), d.Read("ours"))
	assertReportsDays(t, d.Memory("merge-file", "base", "theirs", "again", "plans.md", "--json").OK(), "plans.md", d.Read("theirs"))
	d.Memory("merge-file", "base", "again", "base", "plans.md", "--json").OK().Says(`"rivals":[]`)
}

func TestRivalsAreShownSafely(t *testing.T) {
	t.Parallel()
	token := testkit.FakeToken(4)
	for _, flags := range [][]string{nil, {"--json"}} {
		d := deviceWithVersions(t, "", "- The login is "+token+"\n", "- The login is \x1b[2J\n")
		d.Memory(append([]string{"merge-file", "base", "ours", "theirs", "note.md"}, flags...)...).OK().Says("The login is").Omits(token, "\x1b")
	}
}
