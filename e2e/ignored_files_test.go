package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestWhatWasIgnoredStaysWhenItsRuleGoes(t *testing.T) {
	t.Parallel()
	for name, arrive := range map[string]string{"sync": "git memory sync", "pull": "git pull", "join": `git memory join "$URL" --replace --yes`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, remote := testkit.Pair(t, map[string]string{"MEMORY.md": "- tea\n", ".gitignore": "diary/\n", "work/.gitignore": "*.log\n"})
			desktop.Write("diary/monday.md", "Personal.\n")
			desktop.Write("work/run [1].log", "Personal.\n")
			laptop.Write(".gitignore", "other/\n")
			laptop.Remove("work")
			laptop.Memory("sync").OK()
			desktop.With("URL="+remote.URL).Run("sh", "-c", arrive).OK().Says("no longer names diary/,", "run [1].log")
			desktop.Write("diary/tuesday.md", "Personal.\n")
			desktop.Write("work/plan.md", "Shared.\n")
			desktop.Memory("sync").OK()
			remote.Git("ls-tree", "-r", "main").OK().Says("work/plan.md").Omits("diary", ".log")
		})
	}
}

func TestAnIgnoredFileIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := copyOfPair(t)
	writeAll(laptop, map[string]string{"a.md": "Theirs.\n", "b/c.md": "Below.\n", "d": "A file.\n"})
	laptop.Memory("sync").OK()
	desktop.Append(".git/info/exclude", "/a.md\n/b\n/d/e.md\n")
	writeAll(desktop, map[string]string{"a.md": "Kept out.\n", "d/e.md": "Kept out too.\n", "../outside/keep": ""})
	desktop.Run("ln", "-s", "../outside", "b").OK()
	files := desktop.Files()
	stopsWith(desktop, 4, "held", "sync").Says("a.md")
	desktop.Memory("accept").OK()
	stopsWith(desktop, 4, "in_the_way", "sync").Says(`"a.md","b/c.md","d"`)
	assertSameFiles(t, files, desktop.Files())
	if desktop.Exists("../outside/c.md") {
		t.Fatal("a pull wrote through a link")
	}
}
