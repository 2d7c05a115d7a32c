package e2e

import (
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestPlainInitInAHarnessHomeKeepsItsCredentialsHere(t *testing.T) {
	t.Parallel()
	for home, private := range map[string]string{".openclaw": "credentials/wa.json", ".openclaw-work": "agents/main/sessions/1.jsonl", ".claude": "history.jsonl"} {
		d := atHome(t, "laptop", home+"/skills/notes.md", home+"/"+private).In(home)
		d.Memory("init").OK()
		d.Commit("Start")
		d.Git("ls-files").OK().Says("notes.md").Omits(private)
	}
}

func TestHarnessNeverTakesOverAMemoryThatWasNotMeant(t *testing.T) {
	t.Parallel()
	const work = ".gemini/tmp/work/memory"
	d := atHome(t, "laptop", "notes/MEMORY.md", ".hermes/SOUL.md", work+"/MEMORY.md", "work/main.c", "diary/today.md")
	first, second := testkit.NewRemote(t).URL, testkit.NewRemote(t).URL
	notes := d.In("notes")
	notes.Memory("init", first).OK()
	notes.Memory("init", second, "--harness", "hermes").Exits(4).Says(".hermes init", "notes init")
	notes.Memory("status").OK().Says(first)

	d.Write(".gemini/tmp/work/.project_root", d.Path("work"))
	initFinds(d.In("work"), work, "init", first, "--harness", "gemini")
	stopsWith(d.In("diary"), 4, "harness_remote", "init", second, "--harness", "gemini")
	d.In("work").Memory("sync").OK().Says(work, "push to "+first).Omits("init")
	initFinds(d.In("work"), work, "init", second, "--harness", "gemini")
}

func TestSkillInstallFindsEachProfile(t *testing.T) {
	t.Parallel()
	d := atHome(t, "laptop", ".openclaw-work/workspace/SOUL.md", ".hermes/profiles/coder/SOUL.md")
	d.Memory("skill", "install").OK().Says(".openclaw-work/skills", ".hermes/skills", "profiles/coder/skills").Omits(".openclaw/skills")
}
