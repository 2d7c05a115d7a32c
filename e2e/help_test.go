package e2e

import (
	"strings"
	"testing"

	"github.com/git-memory/git-memory/internal/testkit"
)

func TestHelpComesHoweverItIsAskedFor(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop")
	for line, want := range map[string]string{
		"-h":                     "Every day:\n  sync ",
		"help":                   "Every day:\n  sync ",
		"sync -h":                "git memory sync --dry-run",
		"-h sync":                "git memory sync --dry-run",
		"h sync":                 "git memory sync --dry-run",
		"forget an-id --help":    "usage: git memory forget",
		"skill -h":               "install the skills for every harness",
		"help skill install":     "git memory skill install --harness codex",
		"dynamic add -h":         "git memory dynamic --root mem add --file",
		"help dynamic get-state": "git memory dynamic --root mem get-state",
		"undo -h":                "rollback for anything older",
		"rollback -h":            "Use undo",
		"accept -h":              "allow for a false",
		"allow -h":               "Use accept",
	} {
		d.Memory(strings.Fields(line)...).OK().Says(want)
	}
	d.Memory().Exits(2).Says("Every day:", "name a command")
	d.Memory("help", "no-such").Exits(2).Says(`no command "no-such"`)
	d.Memory("no-such", "-h", "--json").Exits(2).ErrorCode("usage")
}

func TestHelpFlagRunsNothing(t *testing.T) {
	t.Parallel()
	d := testkit.NewDevice(t, "laptop")
	d.Memory("init", "-h").OK()
	d.Memory("-h", "init").OK()
	d.Memory("status", "--json").Exits(2).ErrorCode("not_a_repo")
}
