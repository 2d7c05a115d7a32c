package e2e

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

// replayHead sets up what testkit does. Each command is a minute after the last, so that no race with the clock
// decides the order of two commits.
const replayHead = `top=$(mktemp -d) now=%d
export REMOTE="$top/remote" GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true LC_ALL=C.UTF-8 TZ=UTC
git init -q --bare --initial-branch=main "$REMOTE"
on() {
	export HOME="$top/$1" && mkdir -p "$HOME/memory" "$HOME/shim" && cd "$HOME/memory" || exit
	printf '[user]\nname=Owner\nemail=owner@example.com\n[memory]\ndevice=%%s\n' "$1" >"$HOME/.gitconfig"
	now=$((now + 60)) && export GIT_AUTHOR_DATE="$now +0000" GIT_COMMITTER_DATE="$now +0000"
}
killed_at() (
	printf %%b %s >"$HOME/shim/git" && chmod +x "$HOME/shim/git" && echo 0 >"$HOME/steps"
	export REAL_GIT="$(command -v git)" STEP=$1 AT_STEP='kill -9 0' PATH="$HOME/shim:$PATH"
	shift && setsid -w git-memory "$@"
)
`

const episodeStart = 1767225600 // 2026-01-01

// A transcript is all that an episode ran, as a shell script.
type transcript struct {
	script strings.Builder
	clock  int
}

// newTranscript prints the script if the test fails.
func newTranscript(t *testing.T, seed uint64, remote *testkit.Remote) *transcript {
	log := &transcript{clock: episodeStart}
	fmt.Fprintf(&log.script, replayHead, episodeStart, printfArgument(remote.AtStep(0, "").Read("../shim/git")))
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("to repeat: GIT_MEMORY_TEST_SEED=%d GIT_MEMORY_TEST_STEPS=%d go test ./e2e -run RandomSteps\n"+
				"or give this to sh, with the binaries on PATH:\n%s", seed, episodeSteps, &log.script)
		}
	})
	return log
}

// printfArgument quotes a text for printf %b, on one line.
func printfArgument(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "\n", `\n`, "'", `'\''`).Replace(text) + "'"
}

func (log *transcript) note(text string) { fmt.Fprintf(&log.script, "# %s\n", text) }

// record adds a command to the transcript, and gives the device to run it on.
func (a *agent) record(command string) *testkit.Device {
	fmt.Fprintf(&a.script, "on %s; %s\n", a.device.Name, command)
	a.clock += 60
	date := fmt.Sprint(a.clock, " +0000")
	return a.device.With("REMOTE="+a.remote.URL, "GIT_EDITOR=true", "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
}

// sh runs a command, which may fail but not crash.
func (a *agent) sh(command string) testkit.Result {
	result := a.record(command).Run("sh", "-c", command)
	if result.Code != 0 {
		a.note(fmt.Sprint("  exit ", result.Code))
	}
	if strings.Contains(result.Stderr, "goroutine ") {
		a.t.Fatalf("a crash: %s", result)
	}
	return result
}

func (a *agent) write(file, content string) {
	command := fmt.Sprintf("printf %%b %s >%s", printfArgument(content), file)
	if dir := path.Dir(file); dir != "." {
		command = "mkdir -p " + dir + " && " + command
	}
	a.record(command).Write(file, content)
}

// A reply is what the model needs of any command's JSON.
type reply struct {
	Error struct {
		Code, Message string
		Next          []string
	}
	Conflicts        []disputedFile
	Unreviewed, Held []shownChange
	Warnings         []string
	ByCommit         bool `json:"by_commit"`
}

type shownChange struct{ Path, Diff string }

type disputedFile struct {
	Path         string
	Persona      bool
	Mine, Theirs shownChange
	Clashes      []struct{ Mine, Theirs json.RawMessage }
}

// memory runs one of our commands, which may refuse, but only for a reason that it knows.
func (a *agent) memory(args string) reply {
	result := a.sh("git memory --json " + args)
	answer := testkit.Decode[reply](result)
	if answer.Error.Code != "" {
		a.note(fmt.Sprintf("  %s: %q", answer.Error.Code, answer.Error.Message))
	}
	if answer.Error.Code == "unexpected" {
		a.t.Fatalf("an unexpected error: %s", result)
	}
	return answer
}
