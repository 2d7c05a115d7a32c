package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// machineAnswer is the JSON of a command with --all.
type machineAnswer struct {
	Memories, New, Waiting, Skipped []machineMemory
}

type machineMemory struct {
	Name, Folder, Project, Reason string
	OwnRemote                     bool `json:"own_remote"`
	Exit, Pushed                  int
	Error                         struct{ Code string }
	Persona                       []struct{ Path string } `json:"persona_changes"`
}

func (a machineAnswer) named(t testing.TB, part string) machineMemory {
	t.Helper()
	i := slices.IndexFunc(a.Memories, func(m machineMemory) bool { return strings.Contains(m.Name, part) })
	if i < 0 {
		t.Fatalf("no memory is named like %q in %+v", part, a.Memories)
	}
	return a.Memories[i]
}

// claudeProject is a source repo of which Claude Code has a note.
func claudeProject(d *testkit.Device, name string) *testkit.Device {
	d.T.Helper()
	project := d.Project("work/"+name, name, "https://example.com/acme/"+name+".git")
	project.ClaudeMemory().Write("MEMORY.md", "- "+name+" ships on Fridays.\n")
	return project
}

func enrol(d *testkit.Device, url string) {
	d.T.Helper()
	d.Memory("init", url, "--all").OK()
	d.Memory("sync", "--all").OK()
}

// enrolledPair shares Claude Code's memories of these projects, which lie in work/ on the laptop and in src/ on the desktop.
func enrolledPair(t *testing.T, names ...string) (laptop, desktop *testkit.Device, remote *testkit.Remote) {
	t.Helper()
	laptop, desktop, remote = testkit.NewDevice(t, "laptop").AtHome(), testkit.NewDevice(t, "desktop").AtHome(), testkit.NewRemote(t)
	for _, name := range names {
		claudeProject(laptop, name)
		desktop.Project("src/"+name, name, "https://example.com/acme/"+name)
	}
	enrol(laptop, remote.URL)
	desktop.Memory("join", remote.URL, "--all").OK()
	return laptop, desktop, remote
}

func TestMachineReachesAnotherThroughOneRemote(t *testing.T) {
	t.Parallel()
	devices := func(t *testing.T) (laptop, desktop *testkit.Device) {
		t.Parallel()
		return testkit.NewDevice(t, "laptop").AtHome(), testkit.NewDevice(t, "other user").AtHome()
	}
	t.Run("path", func(t *testing.T) {
		laptop, desktop := devices(t)
		shareWholeMachine(t, laptop, desktop, testkit.NewRemote(t).URL)
	})
	t.Run("ssh", func(t *testing.T) {
		laptop, desktop := devices(t)
		server := testkit.NewRemote(t).ServeSSH()
		server.Admit(laptop, desktop)
		shareWholeMachine(t, laptop, desktop, server.URL)
	})
	t.Run("gitea", func(t *testing.T) {
		laptop, desktop := devices(t)
		gitea := testkit.StartGitea(t)
		gitea.API(http.MethodPost, "/user/repos", `{"name":"memory","private":true}`)
		gitea.API(http.MethodPost, "/repos/ada/memory/branch_protections", `{"rule_name":"memories/**","enable_push":true}`)
		gitea.Store(laptop, gitea.Token)
		gitea.Store(desktop, gitea.Token)
		shareWholeMachine(t, laptop, desktop, gitea.URL("memory"))
		laptop.Git("ls-remote", "--symref", gitea.URL("memory"), "HEAD").OK().Says("refs/heads/memories/global")
	})
}

// twelveProjects gives each project's folder on both devices, with its origin spelt in two ways.
func twelveProjects(laptop, desktop *testkit.Device) (here, there []*testkit.Device) {
	origins := [][2]string{
		{"git@example.com:acme/p0.git", "https://example.com/acme/p0"},
		{"https://example.com/acme/p1.git", "ssh://git@example.com:2222/acme/p1.git"},
		{"https://ada:open-" + "sesame@example.com/acme/p2/", "git@example.com:Acme/P2"},
		{"https://example.com/acme/p3", "ex:acme/p3"},
		{"git://example.com/acme/p4.git", "https://www.example.com/acme/p4.git"},
		{"https://example.com/acme/site", "git@example.com:acme/site.git"},
		{"https://example.com/other/site", "git@example.com:other/site.git"},
		{"https://example.org/acme/site", "git@example.org:acme/site.git"},
		{"https://example.com/group/sub/p8.git", "git@example.com:group/sub/p8.git"},
		{"", ""},
		{"/srv/git/p10.git", "/mnt/server/p10.git"},
	}
	desktop.Git("config", "--global", "url.https://example.com/.insteadOf", "ex:").OK()
	for i, origin := range origins {
		seed := fmt.Sprint("project ", i)
		if i < 9 { // one template, which must not make them one project
			seed = "template"
		}
		here = append(here, laptop.Project(fmt.Sprintf("work/p-%d.app", i), seed, origin[0]))
		there = append(there, desktop.Project(fmt.Sprintf("code/équipe %d/checkout", i), seed, origin[1]))
	}
	laptop.Write("essays/draft.txt", "No repo.\n")
	desktop.Write("essays/other.txt", "No repo.\n")
	return append(here, laptop.In("essays")), append(there, desktop.In("essays"))
}

func shareWholeMachine(t *testing.T, laptop, desktop *testkit.Device, url string) {
	here, there := twelveProjects(laptop, desktop)
	for i, project := range here {
		memory := project.ClaudeMemory()
		memory.Write("MEMORY.md", fmt.Sprintf("- [Ports](ports.md) of project %d\n", i))
		memory.Write("ports.md", fmt.Sprintf("It listens on %d.\n", 8000+i))
		memory.Write("../session.jsonl", fmt.Sprintf("{\"type\":\"summary\"}\n{\"cwd\":%q,\"text\":\"PRIVATE\"}\n", project.Dir))
	}
	shared := map[string]string{
		".claude/CLAUDE.md": "Answer briefly.\n", ".claude/rules/go.md": "Run vet.\n", ".claude/skills/pdf/SKILL.md": "Read PDFs.\n",
		".claude/agents/critic.md": "Be fair.\n", ".openclaw/workspace/SOUL.md": "Be warm.\n", ".openclaw/workspace-mail/MEMORY.md": "- Inbox zero.\n",
	}
	writeAll(laptop, shared)
	for _, private := range []string{"settings.json", "history.jsonl", "paste-cache/1.txt", "file-history/a/notes.md", "todos/1.json", "../.openclaw/openclaw.json"} {
		laptop.Write(".claude/"+private, "{\"text\":\"PRIVATE\"}\n")
	}
	desktop.Write(".claude/settings.json", "{}\n")

	laptop.Memory("init", url, "--all").OK().Omits("sesame")
	laptop.Memory("sync", "--all").OK().Says("16 of 16 memories")
	desktop.Memory("join", url, "--all").OK().Says("agents/critic.md").Omits("waits")
	for i := range here {
		if want, got := here[i].ClaudeMemory().Files(), there[i].ClaudeMemory().Files(); !maps.Equal(want, got) {
			t.Errorf("project %d has %q, want %q", i, got, want)
		}
	}
	for path, text := range shared {
		wantFile(desktop, path, text)
	}
	wantFile(desktop, ".claude/settings.json", "{}\n")

	there[3].ClaudeMemory().Append("ports.md", "Metrics are on 9100.\n")
	desktop.Write(".claude/agents/critic.md", "Be harsh.\n")
	desktop.Memory("sync", "--all").OK().Says("plan: push claude-code/profile", "plan: push claude-code/project/acme-p3-").Omits("acme-p4")
	answer := testkit.Decode[machineAnswer](laptop.Memory("sync", "--all", "--json").OK())
	if persona := answer.named(t, "claude-code/profile").Persona; len(persona) != 1 || persona[0].Path != "agents/critic.md" {
		t.Errorf("the persona changes are %v", persona)
	}
	wantFile(here[3].ClaudeMemory(), "ports.md", "It listens on 8003.\nMetrics are on 9100.\n")
	laptop.Memory("review", "--all").OK().Says("agents/critic.md", "harsh")
	laptop.Memory("accept", "--all").OK().Says("accepted: agents/critic.md")

	laptop.Git("clone", "--quiet", "--mirror", url, "everything").OK()
	laptop.In("everything").Git("log", "--all", "--patch", "--decorate").OK().Says("8011").Omits("PRIVATE", "sesame")
	for _, project := range here[:11] {
		if project.Git("status", "--porcelain", "--ignored").OK().Stdout != "" || strings.Contains(project.Read(".git/config"), "memory") {
			t.Errorf("the source repo in %s was touched", project.Dir)
		}
	}
}

func TestMachineAsksTheRemoteOnlyForWhatChanged(t *testing.T) {
	t.Parallel()
	laptop, desktop := testkit.NewDevice(t, "laptop").AtHome(), testkit.NewDevice(t, "desktop").AtHome()
	server := testkit.NewRemote(t).ServeSSH()
	server.Admit(laptop, desktop)
	api, _ := claudeProject(laptop, "api"), claudeProject(laptop, "web")
	// An SSH alias, as owners of two accounts have.
	desktop.Write(".ssh/config", "Host work\n\tHostName example.com\n"+desktop.Read(".ssh/config"))
	theirs := desktop.Project("api", "api", "git@work:acme/api.git")
	enrol(laptop, server.URL)
	desktop.Memory("join", server.URL, "--all").OK()

	wantConnections := func(d *testkit.Device, want int64) {
		t.Helper()
		before := server.Connections.Load()
		if d.Memory("sync", "--all").OK(); server.Connections.Load()-before != want {
			t.Errorf("the %s connected %d times, want %d", d.Name, server.Connections.Load()-before, want)
		}
	}
	wantConnections(laptop, 1)
	wantConnections(desktop, 1)
	api.ClaudeMemory().Append("MEMORY.md", "- From the laptop.\n")
	wantConnections(laptop, 2)
	theirs.ClaudeMemory().Append("MEMORY.md", "- From the desktop.\n")
	wantConnections(desktop, 3)
	wantConnections(laptop, 2)
	testkit.AssertSame(api.ClaudeMemory(), theirs.ClaudeMemory())

	// A memory at rest is still looked after.
	api.ClaudeMemory().Remove(".git/hooks/pre-commit")
	laptop.Memory("sync", "--all").OK().Says("mended a guard")
}

func TestMachineKeepsPlainGitToItsOwnBranch(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"path", "http"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			laptop, desktop, remote := enrolledPair(t, "api", "web")
			if transport == "http" {
				server := remote.ServeHTTP()
				server.Admit(laptop, desktop)
				laptop.Memory("init", server.URL, "--all").OK()
				desktop.Memory("init", server.URL, "--all").OK()
			}
			ours, theirs := laptop.In("work/api").ClaudeMemory(), desktop.In("src/api").ClaudeMemory()
			ours.Append("MEMORY.md", "- Pushed by hand.\n")
			ours.Commit("Add a note")
			ours.Git("push").OK()
			theirs.Write("more.md", "More.\n")
			theirs.Commit("Add a file")
			theirs.Git("pull").OK()
			theirs.Git("push", "origin", "main").OK()
			ours.Git("pull").OK()
			testkit.AssertSame(ours, theirs)

			other := "memories/" + testkit.Decode[machineAnswer](laptop.Memory("status", "--all", "--json").OK()).named(t, "web").Name
			before, head := remote.State(), ours.Head()
			for _, push := range [][]string{{"origin", "HEAD:refs/heads/" + other}, {"--force", "origin", "HEAD:refs/heads/" + other}, {"origin", ":refs/heads/" + other},
				{"origin", "HEAD:refs/heads/memories/new"}, {"origin", "HEAD"}, {"--mirror"}, {"--no-verify", "--force", remote.URL, "HEAD:refs/heads/" + other}} {
				ours.Git(append([]string{"push"}, push...)...).Fails().Says("refused")
			}
			for _, branch := range []string{other, "HEAD"} {
				ours.Git("pull", "--rebase", "origin", branch).Fails()
			}
			ours.Git("fetch", "origin", "+refs/heads/*:refs/remotes/origin/*").OK()
			ours.Git("log", "--all", "--patch").OK().Omits("web ships")
			if ours.Head() != head {
				t.Error("the folder took another memory's commits")
			}

			token := testkit.FakeToken(15)
			ours.Write("deploy.md", "Use "+token+"\n")
			ours.Commit("Add a secret", "--no-verify")
			ours.Git("push").Fails().Says("deploy.md").Omits(token)
			ours.Git("reset", "--hard", "HEAD~2").OK()
			ours.Git("push", "--force").Fails().Says("would erase")
			if remote.State() != before {
				t.Error("the remote changed")
			}
		})
	}
}

func TestMachineGoesOnPastOneMemorysStop(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := enrolledPair(t, "api", "cli", "old", "web")
	memory := func(name string) *testkit.Device { return laptop.In("work/" + name).ClaudeMemory() }
	memory("api").Write("deploy.md", "Use "+testkit.FakeToken(16)+"\n")
	memory("web").Append("MEMORY.md", "- Goes through.\n")
	laptop.Memory("sync", "--all").Exits(3).Says("acme-api", "deploy.md", "git memory -C "+memory("api").Dir)

	desktop.In("src/cli").ClaudeMemory().Write("MEMORY.md", "- cli ships on Mondays.\n")
	desktop.Memory("sync", "--all").OK()
	wantFile(desktop.In("src/web").ClaudeMemory(), "MEMORY.md", "- web ships on Fridays.\n- Goes through.\n")
	memory("cli").Write("MEMORY.md", "- cli ships on Sundays.\n")
	memory("old").Remove(".")
	answer := testkit.Decode[machineAnswer](laptop.Memory("sync", "--all", "--json").Exits(4))
	for name, want := range map[string]string{"api": "secret", "cli": "conflict", "old": "memory_gone", "web": ""} {
		if got := answer.named(t, "acme-"+name).Error.Code; got != want {
			t.Errorf("%s ended with %q, want %q", name, got, want)
		}
	}

	// Each hint works where it was printed.
	hint := regexp.MustCompile(`git memory -C \S+ resolve MEMORY.md`).FindString(laptop.Memory("review", "--all").Exits(4).Stdout)
	laptop.Run("sh", "-c", hint+" --theirs").OK()
	laptop.Memory("join", "--all").OK()
	wantFile(memory("old"), "MEMORY.md", "- old ships on Fridays.\n")
	memory("api").Remove("deploy.md")
	laptop.Memory("sync", "--all").OK()
}
