package e2e

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestGuidesHaveTheSameCommands(t *testing.T) {
	t.Parallel()
	if english, chinese := docBlocks(t, "guide.md", "sh"), docBlocks(t, "guide.zh-CN.md", "sh"); !reflect.DeepEqual(english, chinese) {
		t.Errorf("the blocks differ:\n%q\n%q", english, chinese)
	}
}

// guideHostSteps maps each host's step to the page that its reader follows.
var guideHostSteps = map[string]string{"github": "guide.md", "gitlab": "guide.md", "https": "guide.md", "gitee": "guide.zh-CN.md", "ssh": "guide.zh-CN.md"}

func TestGuideFromNothingToTwoDevices(t *testing.T) {
	t.Parallel()
	for hostStep := range guideHostSteps {
		t.Run(hostStep, func(t *testing.T) {
			t.Parallel()
			r := newGuideReader(t, hostStep)
			r.laptop.Write("../.claude/CLAUDE.md", "Answer briefly.\n")
			r.laptop.Write("../.claude/settings.json", "{}\n")
			r.project(r.laptop, "code/api", "git@example.com:acme/api.git").Write("MEMORY.md", "- Likes green tea.\n")
			r.project(r.desktop, "src/api", "https://example.com/acme/api")
			newSourceProject(r.laptop, "code/web", "git@example.com:acme/web.git")

			r.read(func(step string) bool { return !strings.HasPrefix(step, "folder-") })

			r.desktop.Memory("sync", "--all").OK()
			r.assertSame()
			r.desktop.In("../src/api").Memory("list").OK().Says("green tea", "VPN", "UTC+8", "tabs", "Fridays").Omits("pnpm")
			r.desktop.Run("cat", "../.claude/CLAUDE.md", "../.claude/rules/sample.md").Says("briefly", "plain words")
			r.remote.Git("log", "--all", "--name-only").OK().Omits("settings.json", "main.go")
		})
	}
}

func TestGuideForOneFolder(t *testing.T) {
	t.Parallel()
	r := newGuideReader(t, "ssh")
	r.laptop.Write("MEMORY.md", "- Likes green tea.\n")
	r.memories[r.laptop], r.memories[r.desktop] = []*testkit.Device{r.laptop}, []*testkit.Device{r.desktop}
	r.read(func(step string) bool {
		return slices.Contains([]string{"key", "create", "ssh", "folder-push", "folder-join"}, step)
	})
	wantFile(r.desktop, "MEMORY.md", "- Likes green tea.\n")
	r.remote.Git("show", "main:MEMORY.md").OK().Says("green tea")
}

type guideReader struct {
	t               *testing.T
	laptop, desktop *testkit.Device
	// memories has, for each device, the folders that both should come to share.
	memories map[*testkit.Device][]*testkit.Device
	remote   *testkit.Remote
	host     guideHost
	hostStep string
}

func newGuideReader(t *testing.T, hostStep string) *guideReader {
	r := &guideReader{
		t: t, hostStep: hostStep, remote: testkit.NewRemote(t), memories: map[*testkit.Device][]*testkit.Device{},
		laptop: guideDevice(testkit.NewDevice(t, "laptop")), desktop: guideDevice(testkit.NewDevice(t, "desktop")),
	}
	for _, d := range r.at("both") {
		r.memories[d] = []*testkit.Device{d.In("../.claude"), d.In("../.local/share/git-memory/global")}
	}
	if testkit.Need(t, "ssh-keygen"); hostStep == "https" {
		r.host = guideHTTPHost(r.remote)
	} else {
		r.host = guideSSHHost(r.remote, r.laptop, r.desktop)
	}
	return r
}

// project makes a project that both devices have, and returns its memory.
func (r *guideReader) project(d *testkit.Device, path, origin string) *testkit.Device {
	notes := claudeNotesOf(newSourceProject(d, path, origin))
	r.memories[d] = append(r.memories[d], notes)
	return notes
}

// read follows the wanted steps, but for the other hosts'. Each block of the
// guide is labelled with where it is typed and with its step.
func (r *guideReader) read(wanted func(step string) bool) {
	for _, block := range docBlocks(r.t, guideHostSteps[r.hostStep], "sh") {
		if len(block.labels) != 2 {
			r.t.Fatalf("this block needs a place and a step after its language:\n%s", block.text)
		}
		step := block.labels[1]
		if !wanted(step) || guideHostSteps[step] != "" && step != r.hostStep || step == "create" && r.hostStep != "ssh" {
			continue
		}
		for _, d := range r.at(block.labels[0]) {
			r.follow(d, step, block)
		}
	}
}

func (r *guideReader) at(place string) []*testkit.Device {
	devices := map[string][]*testkit.Device{
		"laptop": {r.laptop}, "desktop": {r.desktop}, "both": {r.laptop, r.desktop}, "server": {r.remote.Device},
	}[place]
	if devices == nil {
		r.t.Fatalf("there is no place %q", place)
	}
	return devices
}

func (r *guideReader) follow(d *testkit.Device, step string, block docBlock) {
	switch step {
	case "version":
		typeInto(d, block).OK().Says("git-memory ")
	case "key":
		typeInto(d, block).OK().Says("ssh-ed25519 ")
	case "create":
		typeInto(d, block).OK()
		r.remote.Device, r.host.url = r.remote.In("../memory.git"), r.host.url+".git"
	case r.hostStep:
		d.Git("config", "--global", "url."+r.host.url+".insteadOf", regexp.MustCompile(`URL=(\S+)`).FindStringSubmatch(block.text)[1]).OK()
		typeInto(r.host.admit(d), block).OK()
	case "list":
		r.sendsNothing(func() { typeInto(d, block).OK().Says("global", "claude-code/profile", "claude-code/project/acme-api") })
		d.Memory("status", "--all", "--json").Exits(2).ErrorCode("not_enrolled")
	case "first-push", "add-note", "change-persona", "folder-push":
		typeInto(d, block).OK()
		r.assertPushed(d)
	case "join", "folder-join":
		typeInto(d, block).OK()
		r.assertSame()
	case "skills":
		typeInto(d, block).OK()
		wantFile(d, "../.claude/skills/memory-sync/SKILL.md", d.Memory("skill", "show").OK().Stdout)
	case "merge-notes":
		typeInto(d, block).OK().Says("VPN", "UTC+8", "indents with tabs")
		r.assertPushed(d)
	case "new-project":
		r.sendsNothing(func() { typeInto(d, block).OK().Says("new, and stays on this device", "acme-web") })
		d.In("../code/web").Memory("list").OK().Says("pnpm", "UTC+8").Omits("VPN")
	case "enrol":
		typeInto(d, block).OK()
		r.remote.Git("log", "-p", "--branches=memories/*/project/acme-web-*").OK().Says("pnpm")
	case "conflict":
		typeInto(d, block).Exits(4).Says("rules/sample.md")
		wantFile(d, "../.claude/rules/sample.md", "Answer in plain words.\n")
		d.In("../src/api").Memory("list").OK().Says("indents with tabs")
	case "resolve":
		typeInto(d, block).OK().Says("short sentences", "plain words")
		r.assertPushed(d)
	case "accept":
		typeInto(d, block).OK().Says("persona: rules/sample.md", "accepted: rules/sample.md")
	case "denied":
		r.host.revoke(d)
		r.sendsNothing(func() {
			typeInto(d, block).Exits(5)
			d.Memory("sync", "--all", "--json").ErrorCode("auth")
		})
	case "retry":
		typeInto(r.host.admit(d), block).OK()
		r.assertPushed(d)
	default:
		r.t.Fatalf("no test follows the step %q", step)
	}
}

func (r *guideReader) sendsNothing(step func()) {
	r.t.Helper()
	before := r.remote.State()
	if step(); r.remote.State() != before {
		r.t.Fatal("the remote changed")
	}
}

func (r *guideReader) assertPushed(d *testkit.Device) {
	r.t.Helper()
	tips := strings.Fields(r.remote.Git("rev-parse", "--branches").OK().Stdout)
	for _, m := range r.memories[d] {
		if !slices.Contains(tips, m.Head()) || m.Git("status", "--porcelain").OK().Stdout != "" {
			r.t.Fatalf("the remote lacks some of the notes in %s", m.Dir)
		}
	}
	if authors := strings.Fields(r.remote.Git("log", "--all", "--format=%an").OK().Stdout); !slices.Equal(slices.Compact(authors), []string{"Ada"}) {
		r.t.Fatalf("the commits are by %q", authors)
	}
}

func (r *guideReader) assertSame() {
	r.t.Helper()
	for i, here := range r.memories[r.laptop] {
		assertSameMemory(here, r.memories[r.desktop][i])
	}
}
