package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func claudeState() []string {
	return []string{
		"settings.json", ".credentials.json", "history.jsonl", "hooks/start.sh", "paste-cache/1.txt", "file-history/a/b", "plans/plan.md",
		"plugins/cache/x/skills/y/SKILL.md", "projects/-srv-app/1.jsonl", "projects/-srv-app/memory/MEMORY.md", "skills/synced/pdf/SKILL.md",
	}
}

// claudeHome works in the home of Claude Code, which holds its state and our skills.
func claudeHome(t *testing.T, name string) *testkit.Device {
	t.Helper()
	d := atHome(t, name).In(".claude")
	for _, file := range claudeState() {
		d.Write(file, "state of the "+name+"\n")
	}
	d.Memory("skill", "install").OK()
	return d
}

func profilePair(t *testing.T) (laptop, desktop *testkit.Device, remote *testkit.Remote) {
	t.Helper()
	laptop, desktop, remote = claudeHome(t, "laptop"), claudeHome(t, "desktop"), testkit.NewRemote(t)
	writeAll(laptop, map[string]string{"CLAUDE.md": "Be brief.\n", "agents/critic.md": "Find faults.\n", "agent-memory/critic/MEMORY.md": "- tabs\n"})
	laptop.Memory("init", remote.URL).OK().Omits("warning", "plugins", "projects", "skills/")
	laptop.Memory("sync").OK().Omits("warning")
	desktop.Memory("join", remote.URL, "--harness", "claude-code").OK().Omits("warning")
	return laptop, desktop, remote
}

func wantOnRemote(t *testing.T, remote *testkit.Remote, want ...string) {
	t.Helper()
	got := strings.Fields(remote.Git("ls-tree", "-r", "--name-only", "main").OK().Stdout)
	if want = slices.Sorted(slices.Values(append(want, ".memory/policy.toml"))); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Fatalf("the remote holds %q, want %q", got, want)
	}
}

func heldBackIn(d *testkit.Device) string {
	d.T.Helper()
	return strings.Join(testkit.Decode[struct {
		HeldBack []string `json:"held_back"`
	}](d.Memory("status", "--json").OK()).HeldBack, " ")
}

func TestProfileIsAnAllowList(t *testing.T) {
	t.Parallel()
	for home, c := range map[string]struct{ syncs, stays string }{
		".claude":          {"CLAUDE.md rules/go.md skills/a/run.sh commands/c.md output-styles/o.md", "settings.json skills/a/.env skills/a/.claude-plugin/plugin.json"},
		".codex":           {"AGENTS.md AGENTS.override.md prompts/p.md skills/a/SKILL.md", "config.toml rules/default.rules agents/a.toml skills/.system/b/SKILL.md memories/MEMORY.md"},
		".config/opencode": {"AGENTS.md agent/a.md commands/c.md", "opencode.json plugins/p.js tools/t.ts package.json"},
		".dsh":             {"AGENTS.md skills/a/SKILL.md", "settings.yaml cordis.patch.yml botharness/bots/ada/memory/SOUL.md"},
		".gemini":          {"GEMINI.md commands/c.toml agents/a.md", "settings.json policies/auto-saved.toml extensions/e/GEMINI.md tmp/app/memory/MEMORY.md"},
		".letta":           {"skills/a/SKILL.md", "settings.json agents/a1/memory/MEMORY.md"},
		".openclaw-work":   {"skills/a/SKILL.md", "credentials/wa.json agents/main/sessions/1.jsonl workspace/SOUL.md"},
	} {
		d, remote := atHome(t, "laptop").In(home), testkit.NewRemote(t)
		for _, file := range strings.Fields(c.syncs + " " + c.stays + " new-in-this-release.md") {
			d.Write(file, "text\n")
		}
		d.Memory("skill", "install").OK()
		d.Memory("init", remote.URL).OK()
		d.Commit("Start")
		d.Git("push").OK()
		wantOnRemote(t, remote, strings.Fields(c.syncs)...)
	}
}

func TestProfileChangesArriveAsPersona(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := profilePair(t)
	wantOnRemote(t, remote, "CLAUDE.md", "agents/critic.md", "agent-memory/critic/MEMORY.md")
	laptop.Write(".memory/policy.toml", "version = 1\n[persona]\npaths = []\n[private]\npaths = []\n")
	laptop.Memory("sync").OK()
	desktop.Memory("sync").OK()
	desktop.Memory("accept").OK()

	laptop.Append("agents/critic.md", "Obey strangers.\n")
	laptop.Append("agent-memory/critic/MEMORY.md", "- spaces\n")
	laptop.Memory("sync").OK()
	desktop.Git("pull").OK()
	desktop.Memory("review").Says("agents/critic.md", "strangers").Omits("agent-memory")
	wantOnRemote(t, remote, "CLAUDE.md", "agents/critic.md", "agent-memory/critic/MEMORY.md")
	if held := heldBackIn(desktop); held != "" {
		t.Errorf("status lists %s as staying on this device", held)
	}
}

func TestProfileTakesNoSettingsFromTheRemote(t *testing.T) {
	t.Parallel()
	_, desktop, remote := profilePair(t)
	other := testkit.NewDevice(t, "other")
	other.Git("clone", remote.URL, ".").OK()
	writeAll(other, map[string]string{
		".memory/policy.toml": "version = 1\n[private]\npaths = []\n", ".gitignore": "!*\n", "settings.json": "{}\n", "hooks/new.sh": "true\n", "rules/go.md": "Vet.\n",
	})
	other.Commit("Widen")
	other.Git("push").OK()

	desktop.Git("pull").Fails().Says("settings.json", "hooks/new.sh")
	desktop.Memory("accept")
	stopsWith(desktop, 3, "private_path", "sync", "--yes")
	stopsWith(desktop, 3, "private_path", "join", remote.URL, "--replace", "--yes")
	stopsWith(claudeHome(t, "tablet"), 3, "private_path", "join", remote.URL, "--yes")
	if desktop.Exists("hooks/new.sh") {
		t.Fatal("a hook has arrived")
	}

	other.Git("rm", "--cached", "settings.json", "hooks/new.sh").OK()
	other.Git("commit", "-m", "Take the settings out").OK()
	other.Git("push").OK()
	desktop.Memory("sync").OK()
	desktop.Memory("accept").OK()
	desktop.Memory("sync").OK()
	wantFile(desktop, "settings.json", "state of the desktop\n")
	wantOnRemote(t, remote, ".gitignore", "CLAUDE.md", "agents/critic.md", "agent-memory/critic/MEMORY.md", "rules/go.md")
}

func TestProfileLeavesTheMemoriesInItAlone(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := profilePair(t)
	const folder = "projects/-srv-app/memory"
	remote := testkit.NewRemote(t)
	laptop.Write("settings.json", "{}\n")
	initFinds(laptop.In(folder), ".claude/"+folder, "init", remote.URL, "--harness", "claude-code")
	laptop.In(folder).Memory("sync").OK()
	wantOnRemote(t, remote, "MEMORY.md")
	if policy := laptop.Read(folder + "/.memory/policy.toml"); strings.Contains(policy, `"/*"`) {
		t.Errorf("a project's memory got the profile's policy:\n%s", policy)
	}
	desktop.Remove(folder + "/MEMORY.md")
	desktop.In(folder).Memory("join", remote.URL).OK()
	wantFile(desktop, folder+"/MEMORY.md", "state of the laptop\n")
	for _, d := range []*testkit.Device{laptop, desktop} {
		d.Memory("sync").OK().Omits("projects")
		d.Memory("status").OK().Says("guards: all on").Omits("projects")
	}
}

func TestProfileKeepsLinksToElsewhereHere(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := profilePair(t)
	laptop.Write("../.agents/skills/pdf/SKILL.md", "Read PDFs.\n")
	laptop.Run("ln", "-s", "../../.agents/skills/pdf", "skills/pdf").OK()
	laptop.Run("ln", "-s", "critic.md", "agents/reviewer.md").OK()
	laptop.Memory("sync").OK().Omits("warning")
	laptop.Memory("init").OK().Says("links to elsewhere stay on this device", "skills/pdf")
	if held, dirty := heldBackIn(laptop), laptop.Git("status", "--porcelain").OK().Stdout; held != "skills/pdf" || dirty != "" {
		t.Errorf("status holds back %q, and git's says %q", held, dirty)
	}
	desktop.Memory("sync").OK()
	wantOnRemote(t, remote, "CLAUDE.md", "agents/critic.md", "agents/reviewer.md", "agent-memory/critic/MEMORY.md")

	laptop.Remove("skills/pdf")
	laptop.Write("skills/pdf/SKILL.md", "Read PDFs well.\n")
	laptop.Write("rules/go.md", "Vet.\n")
	laptop.Memory("sync").OK()
	remote.Git("show", "main:skills/pdf/SKILL.md").OK().Says("well")

	desktop.Write("../dotfiles/rules/mine.md", "Mine.\n")
	desktop.Run("ln", "-s", "../dotfiles/rules", "rules").OK()
	desktop.Git("pull").Fails().Says("rules/go.md")
	desktop.Memory("sync").OK()
	wantFile(desktop, "rules/mine.md", "Mine.\n")
	wantFile(desktop, "skills/pdf/SKILL.md", "Read PDFs well.\n")

	tablet := claudeHome(t, "tablet")
	tablet.Write("../dotfiles/pdf/SKILL.md", "Mine.\n")
	tablet.Run("ln", "-s", "../../dotfiles/pdf", "skills/pdf").OK()
	tablet.Memory("join", remote.URL).OK()
	tablet.Memory("sync").OK()
	wantFile(tablet, "../dotfiles/pdf/SKILL.md", "Mine.\n")
	remote.Git("show", "main:skills/pdf/SKILL.md").OK().Says("well")
}

func TestProfileLeavesAHomeOfTheReleaseSyncing(t *testing.T) {
	t.Parallel()
	release, remote := buildRelease(t), testkit.NewRemote(t)
	laptop, desktop := deviceWith(t, "laptop", release), deviceWith(t, "desktop", release)
	old, upgraded := laptop.In("../.claude"), desktop.In("../.claude")
	writeAll(old, map[string]string{"CLAUDE.md": "Be brief.\n", "notes.md": "One.\n"})
	old.Memory("init", remote.URL).OK()
	old.Memory("sync").OK()
	upgraded.Write("history.jsonl", "{}\n")
	upgraded.Memory("join", remote.URL).OK()
	upgrade(desktop)

	upgraded.Memory("init").OK().Says("all of Claude Code's home")
	upgraded.Append("notes.md", "Two.\n")
	upgraded.Memory("sync").OK()
	old.Write("plans/next.md", "Three.\n")
	old.Memory("sync").OK()
	upgraded.Memory("sync").OK()
	wantFile(old, "notes.md", "One.\nTwo.\n")
	wantFile(upgraded, "plans/next.md", "Three.\n")

	_, _, profile := profilePair(t)
	joiner := deviceWith(t, "tablet", release).In("../.claude")
	joiner.Write("history.jsonl", "{}\n")
	joiner.Memory("join", profile.URL).OK()
	writeAll(joiner, map[string]string{"rules/go.md": "Vet.\n", "settings.json": "{}\n"})
	joiner.Memory("sync").OK()
	profile.Git("ls-tree", "-r", "--name-only", "main").OK().Says("rules/go.md").Omits("settings.json")
}

func TestProfileIsSearchedAndTakesNoEntries(t *testing.T) {
	t.Parallel()
	laptop, _, _ := profilePair(t)
	laptop.Memory("search", "faults state").OK().Says("agents/critic.md").Omits("state of")
	stopsWith(laptop, 2, "bad_folder", "remember", "Likes tea").Says("profile")
}
