package e2e

import (
	"maps"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// agentInProject is an agent at work in a project that each device has at another path.
func agentInProject(t *testing.T, device string, remote *testkit.Remote) (agent skillReader, notes, profile *testkit.Device) {
	t.Helper()
	d := testkit.NewDevice(t, device)
	project := newSourceProject(d, device+"-code/api", "git@example.com:acme/api.git")
	return newMachineSkillReader(project, remote.URL), claudeNotesOf(project), d.In("../.claude")
}

// enrolledAgent has sent one note of its project.
func enrolledAgent(t *testing.T, remote *testkit.Remote) (agent skillReader, notes *testkit.Device) {
	t.Helper()
	agent, notes, _ = agentInProject(t, "laptop", remote)
	notes.Write("MEMORY.md", "- likes tea\n")
	agent.follow("First set-up").OK()
	agent.follow("Push").OK()
	return agent, notes
}

func TestSkillTakesTwoMachinesThroughAConflict(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	laptop, laptopNotes, laptopProfile := agentInProject(t, "laptop", remote)
	desktop, desktopNotes, desktopProfile := agentInProject(t, "desktop", remote)
	laptopProfile.Write("CLAUDE.md", "Be brief.\n")
	laptopNotes.Write("MEMORY.md", "- likes tea\n")
	source, empty := laptop.Head(), remote.State()

	laptop.beforeAsking("First set-up").OK().Says("claude-code/profile", "claude-code/project/acme-api", remote.URL)
	laptop.follow("Preflight").Exits(2).Says("no remote for all its memories yet")
	laptop.afterYes("First set-up").OK()
	laptop.followPart("Push", 0, 1).OK().Says("plan: push claude-code/profile", "plan: push claude-code/project/acme-api")
	if remote.State() != empty {
		t.Fatal("something was sent before the plan was stated")
	}
	laptop.follow("Push").OK()
	remote.Git("log", "--all", "--format=%an").OK().Says("Ada Bot").Omits("Owner")

	desktop.follow("A new device").OK().Says("CLAUDE.md")
	desktop.follow("Preflight").OK().Says("in sync").Omits("guard off")
	testkit.AssertSame(laptopNotes, desktopNotes)

	laptopProfile.Write("CLAUDE.md", "Be brief and warm.\n")
	laptop.follow("Push").OK()
	desktopProfile.Write("CLAUDE.md", "Be brief and formal.\n")
	desktop.follow("Push").Exits(4).Says("CLAUDE.md", "-C "+desktopProfile.Dir)
	desktop.beforeAsking("Conflicts").OK().Says("this device", "formal", "the remote", "warm")
	wantFile(desktopProfile, "CLAUDE.md", "Be brief and formal.\n")
	desktop.inMemory(desktopProfile.Dir).about("CLAUDE.md").afterYes("Conflicts").OK()
	wantFile(desktopProfile, "CLAUDE.md", "Be brief and warm.\n")

	desktopProfile.Write("CLAUDE.md", "Be brief and playful.\n")
	desktop.follow("Push").OK()
	laptopNotes.Write("local.md", "not sent by a pull\n")
	sent := remote.State()
	laptop.follow("Pull").OK().Says("persona: ", "playful")
	if remote.State() != sent {
		t.Fatal("a pull sent something")
	}
	laptop.beforeAsking("Persona changes").OK().Says("CLAUDE.md", "playful", "-C "+laptopProfile.Dir)
	laptop.follow("Preflight").OK().Says("unreviewed persona")
	laptop.inMemory(laptopProfile.Dir).about("CLAUDE.md").afterYes("Persona changes").OK()
	laptop.follow("Preflight").OK().Omits("unreviewed persona")

	if laptop.Head() != source || laptop.Git("status", "--porcelain", "--ignored").OK().Stdout != "" {
		t.Error("the source repo was touched")
	}
}

func TestSkillSendsANewMemoryOnlyAfterTheOwnersYes(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	laptop, _ := enrolledAgent(t, remote)
	claudeNotesOf(newSourceProject(laptop.Device, "web", "git@example.com:acme/web.git")).Write("MEMORY.md", "- builds with pnpm\n")

	laptop.beforeAsking("A new memory").OK().Says("claude-code/project/acme-web")
	laptop.follow("Push").OK().Says("new, and stays on this device: claude-code/project/acme-web")
	remote.Git("log", "--all", "-p").OK().Omits("pnpm")
	laptop.afterYes("A new memory").OK()
	remote.Git("log", "--all", "-p").OK().Says("pnpm")
}

func TestSkillLetsTheOwnerChooseOnAMachineWithNotes(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	enrolledAgent(t, remote)
	for choice, own := range map[string]string{"Keep both": "kept.md", "Take the remote's": "replaced.md"} {
		tablet, notes, _ := agentInProject(t, "tablet", remote)
		notes.Write(own, "written here\n")
		before := notes.Files()
		tablet.follow("A new device").Exits(4).Says(own)
		if !maps.Equal(before, notes.Files()) {
			t.Fatal("the folder changed before the owner chose")
		}
		tablet.follow(choice).OK()
		wantFile(notes, "MEMORY.md", "- likes tea\n")
		onRemote, keepsOwn := remote.Git("log", "--all", "--", own).OK().Stdout != "", own == "kept.md"
		if notes.Exists(own) != keepsOwn || onRemote != keepsOwn {
			t.Errorf("%s: %s is here: %v, on the remote: %v", choice, own, notes.Exists(own), onRemote)
		}
	}
}

func TestSkillScrubsASecretFromOneOfTheMachinesMemories(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	laptop, notes := enrolledAgent(t, remote)
	token := testkit.FakeToken(5)
	notes.Write("deploy.md", "deploy with "+token+"\n")
	laptop.follow("Push").Exits(3).Says("deploy.md", "-C "+notes.Dir).Omits(token)
	laptop.inMemory(notes.Dir).beforeAsking("A secret").Exits(4).Omits(token)
	laptop.inMemory(notes.Dir).afterYes("A secret").OK()
	remote.Git("log", "--all", "-p").OK().Says("deploy with").Omits(token)
}

func TestSkillWritesFromAProjectAndOnlyAGlobalEntryReachesTheNext(t *testing.T) {
	t.Parallel()
	remote := testkit.NewRemote(t)
	laptop, notes := enrolledAgent(t, remote)
	skillReader{laptop.Device, skillCommands(laptop.Device, "memory")}.follow("Writing").OK().Says("in " + notes.Dir)
	laptop.follow("Push").OK()

	desktop, _, _ := agentInProject(t, "desktop", remote)
	desktop.follow("A new device").OK()
	desktop.Memory("list").OK().Says("Portuguese", "VPN", "Sprint 14")
	newSourceProject(desktop.Device, "web", "git@example.com:acme/web.git").Memory("list").OK().Says("Portuguese").Omits("VPN", "Sprint 14")
}
