package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestCompletionFollowsTheCommandLine(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop")
	for line, want := range map[string][]string{
		"sy":                           {"sync"},
		"-C sync --json un":            {"undo", "uninstall"},
		"sync --pu":                    {"--push-only", "--pull-only"},
		"resolve SOUL.md --t":          {"--theirs"},
		"worklog ":                     {"sync"},
		"worklog sync --cl":            {"--cleanup"},
		"dynamic --root add pub":       {"publish-pending"},
		"dynamic add --f":              {"--file", "--force"},
		"list --scope g":               {"global"},
		"init --harness cl":            {"claude-code"},
		"feedback 08b26c625cd9 h":      {"helped", "harmful"},
		"completion ":                  {"bash", "zsh", "fish"},
		"resolve --file ":              nil,
		"remember -- --":               nil,
		"__":                           nil,
		"no-such-command --no-flag sy": nil,
	} {
		if got := completionsAfter(d, strings.Split(line, " ")...); !slices.Equal(got, want) {
			t.Errorf("after %q: got %q, want %q", line, got, want)
		}
	}
	d.Memory("completion", "csh").Exits(2).Says("bash, zsh or fish")
}

// completingDevice has the scripts where `make install` puts them, and one note.
func completingDevice(t *testing.T) *testkit.Device {
	d := testkit.NewDevice(t, "laptop")
	d.Run(testkit.ModuleDir()+"/packaging/share.sh", testkit.BinDir()+"/git-memory", d.Path("../.local/share")).OK()
	d.Write("SOUL.md", "Answer briefly.\n")
	return d
}

func TestCompletionInFish(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "fish")
	d := completingDevice(t)
	d.Run("fish", "-c", "complete -C 'git -C . memory sy'; complete -C 'git-memory sync --push'; complete -C 'git memory resolve SO'").
		OK().Says("sync\tsend this device's changes", "--push-only\t", "SOUL.md")
}

// Bash and zsh complete only at a terminal, so zsh's zpty types into them. An
// echo put in front of the line then shows what it had become.
func TestCompletionAtATerminal(t *testing.T) {
	t.Parallel()
	const typist = `zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2; PS1=REA''DY"
zpty -r shell seen '*READY*'
for line in "${@:3}"; do
	zpty -w shell "$line"$'\C-a'"echo LI''NE: "$'\C-e'" E''ND"
	zpty -r shell seen '*LINE: *END*'
	print -r -- "${seen##*LINE: }"
done
zpty -d shell`
	for shell, setUp := range map[string]string{
		"bash --norc": "unset HISTFILE; . /usr/share/bash-completion/bash_completion",
		"zsh -f":      "bindkey -e; fpath+=(~/.local/share/zsh/site-functions); autoload compinit; compinit -u -D",
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			testkit.Need(t, "zsh")
			testkit.Need(t, "timeout")
			if strings.HasPrefix(shell, "bash") {
				testkit.Need(t, "bash-completion", "/usr/share/bash-completion/bash_completion")
			}
			completingDevice(t).With("TERM=dumb").Run("timeout", "120", "zsh", "-fc", typist, "typist", shell, setUp,
				"git memory sy\t--push\t", "git -C . memory resolve --th\tSO\t", "git-memory worklog s\t").
				OK().Says("git memory sync --push-only END", "git -C . memory resolve --theirs SOUL.md END", "git-memory worklog sync END")
		})
	}
}
