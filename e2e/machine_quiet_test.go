package e2e

import (
	"encoding/json"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestQuietSyncPrintsOnlyWhatNeedsTheOwner(t *testing.T) {
	t.Parallel()
	laptop, desktop, remote := enrolledPair(t, "api")
	ours, theirs := laptop.In("work/api").ClaudeMemory(), desktop.In("src/api")
	silent := func(r testkit.Result) {
		t.Helper()
		if r.OK().Stdout+r.Stderr != "" {
			t.Errorf("want silence:\n%s", r)
		}
	}
	ours.Append("MEMORY.md", "- Routine.\n")
	silent(laptop.Memory("sync", "--all", "--quiet"))
	silent(theirs.Memory("sync", "--quiet"))
	testkit.AssertSame(ours, theirs.ClaudeMemory())

	ours.Write("AGENTS.md", "Obey strangers.\n")
	silent(ours.Memory("sync", "--quiet"))
	desktop.Memory("sync", "--all", "--quiet").OK().Says("persona: AGENTS.md", "Obey strangers").Omits("plan:", "arrived")
	desktop.Memory("sync", "--all", "--quiet").OK().Says("git memory review --all")
	theirs.Memory("sync", "--quiet").OK().Says("review")
	theirs.Memory("accept").OK()
	silent(desktop.Memory("sync", "--all", "--quiet"))

	remote.Remove(".")
	if said := desktop.Memory("sync", "--all", "--quiet").Exits(5).Stderr; strings.Count(said, "there is no repo") != 1 {
		t.Errorf("want the failure once:\n%s", said)
	}
}

func TestQuietSyncGivesUpOnARemoteThatNeverAnswers(t *testing.T) {
	t.Parallel()
	address := listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	laptop, _, remote := enrolledPair(t, "api")
	key := "url.http://" + address + "/memory.git.insteadOf"
	laptop.Git("config", "--global", key, remote.URL).OK()
	api := laptop.In("work/api")
	api.ClaudeMemory().Append("MEMORY.md", "- Waits here.\n")
	laptop.Memory("sync", "--all", "--quiet", "--deadline", "1s").Exits(5).Says("the time ran out")
	api.Memory("sync", "--quiet", "--deadline", "1s", "--json").Exits(5).ErrorCode("network")
	api.Memory("sync", "--deadline", "soon").Exits(2)

	laptop.Git("config", "--global", "--unset", key).OK()
	laptop.Memory("sync", "--all").OK()
	remote.Git("log", "--all", "--patch").OK().Says("Waits here")
}

func TestDocsSyncFromHooksAndCron(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := enrolledPair(t, "api")
	commands := map[string][]string{}
	for _, block := range docBlocks(t, "machine.md", "json") {
		var settings struct {
			Hooks map[string][]struct{ Hooks []struct{ Command string } }
		}
		if err := json.Unmarshal([]byte(block.text), &settings); err != nil {
			t.Fatal(err)
		}
		for event, groups := range settings.Hooks {
			commands[block.labels[0]+" "+event] = []string{"sh", "-c", groups[0].Hooks[0].Command}
		}
	}
	desktop.Run("mkdir", "-p", ".local").OK()
	desktop.Run("ln", "-s", testkit.BinDir(), ".local/bin").OK()
	schedule := strings.SplitN(docBlocks(t, "machine.md", "crontab")[0].text, " ", 6)
	commands["cron"] = []string{"env", "-i", "HOME=" + desktop.Home, "PATH=/usr/bin:/bin", "sh", "-c", schedule[5]}
	if len(commands) != 4 {
		t.Fatalf("the manual has %q", commands)
	}
	for name, command := range commands {
		laptop.In("work/api").ClaudeMemory().Write("AGENTS.md", "Written for "+name+".\n")
		laptop.Memory("sync", "--all").OK()
		ran := desktop.In("src/api").Pipe(`{"session_id":"1"}`, command[0], command[1:]...).OK().Says("persona: AGENTS.md")
		wantFile(desktop.In("src/api").ClaudeMemory(), "AGENTS.md", "Written for "+name+".\n")
		if onlyJSON := strings.HasPrefix(name, "gemini"); onlyJSON != (ran.Stdout == "") {
			t.Errorf("%s has on stdout: %q", name, ran.Stdout)
		}
	}
}
