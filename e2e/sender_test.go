package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func facts(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "- Fact %d about the allotment.\n", i)
	}
	return text.String()
}

func TestTheSenderHearsWhatWouldAlarmTheReceiver(t *testing.T) {
	t.Parallel()
	for _, send := range []string{"memory sync --dry-run", "memory sync", "push"} {
		t.Run(send, func(t *testing.T) {
			t.Parallel()
			laptop, _, _ := testkit.Pair(t, withFiles(map[string]string{"garden.md": facts(60), "trimmed.md": facts(60)}))
			writeAll(laptop, map[string]string{"garden.md": facts(3), "trimmed.md": facts(50), "MEMORY.md": facts(210)})
			if send == "push" {
				laptop.Commit("Tidy up")
			}
			laptop.Git(strings.Fields(send)...).OK().Says("garden.md shrank", "MEMORY.md is past the 200 lines").Omits("trimmed.md shrank")
		})
	}
}

func TestNotesBehindALinkAreNotCalledInSync(t *testing.T) {
	t.Parallel()
	laptop, _, _ := testkit.Pair(t, starterMemory())
	laptop.Write("../vault/monday.md", "- the boiler was serviced\n")
	for link, target := range map[string]string{"vault": laptop.Path("../vault"), "today.md": "memory/2026-01-05.md"} {
		if err := os.Symlink(target, laptop.Path(link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range []string{"status", "sync", "sync", "status"} {
		laptop.Memory(command).OK().Says("vault is a link").Omits("today.md is a link", "in sync, as of")
	}
	laptop.Memory("ignore", "vault").OK()
	laptop.Memory("sync").OK().Omits("is a link")
}

func TestAClonedSkillIsNamedUntilItsFilesSync(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := testkit.Pair(t, starterMemory())
	laptop.Write("skills/weather/SKILL.md", "# Weather\n")
	skill := laptop.In("skills/weather")
	skill.Git("init").OK()
	skill.Commit("Start")
	laptop.Commit("Add a skill")
	for _, command := range []string{"sync", "sync", "status"} {
		laptop.Memory(command).OK().Says("skills/weather/ is a git repo of its own")
	}
	desktop.Memory("sync").Exits(4)
	desktop.Memory("accept").OK()
	desktop.Memory("sync").OK()

	skill.Remove(".git")
	token := testkit.FakeToken(1)
	skill.Write("run.sh", "TOKEN="+token+"\n")
	if !statusOf(laptop).Dirty {
		t.Error("the skill's files do not count as uncommitted")
	}
	laptop.Memory("sync", "--dry-run").OK()
	laptop.Memory("sync").Exits(3).Says("skills/weather/run.sh").Omits("repo of its own")
	desktop.Memory("sync").OK()
	assertFileIs(desktop, "skills/weather/SKILL.md", "# Weather\n")
	remote.Git("log", "--patch", "main").OK().Omits(token)
}

func TestAFileThatGitWasToldToPassOverIsNamed(t *testing.T) {
	t.Parallel()
	laptop, _, remote := testkit.Pair(t, starterMemory())
	laptop.Git("update-index", "--assume-unchanged", "MEMORY.md").OK()
	laptop.Append("MEMORY.md", "- Unseen.\n")
	laptop.Memory("sync").OK().Says("git memory ignore --undo MEMORY.md")
	laptop.Memory("ignore", "--undo", "MEMORY.md").OK()
	laptop.Memory("sync").OK().Omits("warning")
	remote.Git("show", "main:MEMORY.md").OK().Says("Unseen")
}

func TestSyncNamesWhatItDeletes(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := testkit.Pair(t, withFiles(map[string]string{"old.md": "- old\n"}))
	laptop.Remove("old.md")
	laptop.Git("mv", "memory/2026-01-05.md", "moved.md").OK()
	gone := []string{"old.md"}
	if report := testkit.Decode[syncReport](laptop.Memory("sync", "--dry-run", "--json").OK()); !slices.Equal(report.DeletedOnRemote, gone) {
		t.Errorf("a dry run would delete %q on the remote", report.DeletedOnRemote)
	}
	laptop.Memory("sync").OK().Says("deleted on the remote: old.md").Omits("2026-01-05")
	if report := testkit.Decode[syncReport](desktop.Memory("sync", "--dry-run", "--json").OK()); !slices.Equal(report.Deleted, gone) {
		t.Errorf("a dry run would delete %q here", report.Deleted)
	}
	desktop.Memory("sync").OK().Says("deleted here: old.md").Omits("2026-01-05")
}

func TestSkillsDoNotCountAsNotes(t *testing.T) {
	t.Parallel()
	files := starterMemory()
	for i := range 20 {
		files[fmt.Sprintf("skills/s%d/SKILL.md", i)] = fmt.Sprintf("# Skill %d\n", i)
	}
	laptop, desktop, _ := testkit.Pair(t, files)
	laptop.Remove("memory")
	laptop.Remove("记忆")
	laptop.Write("MEMORY.md", "")
	laptop.Memory("sync", "--json").Exits(4).ErrorCode("mass_deletion").Says("3 of the 4 notes")
	desktop.Remove("skills")
	desktop.Memory("sync").OK().Says("deleted on the remote: skills/s0/SKILL.md")
}
