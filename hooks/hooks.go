// Package hooks is what git calls back: each hook's check or report, and the
// merge driver. The hooks are the early, friendly guard; the remote helper is
// the one that cannot be skipped.
package hooks

import (
	"io"
	"os"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// Run runs the hook of that name in the current repo, and returns its exit code.
func Run(name string, args []string, stdin io.Reader) int {
	return inRepo(func(m *memory.Memory) error {
		arg := func(i int) string { return append(args, "", "", "")[i] }
		switch name {
		case "pre-commit", "pre-merge-commit":
			return checkIndex(m)
		case "prepare-commit-msg":
			return checkConflicts(m)
		case "commit-msg":
			return checkMessage(m, arg(0))
		case "pre-push":
			return checkPush(m, arg(0), arg(1), stdin)
		case "pre-rebase":
			return checkRebase(m, arg(0), arg(1))
		case "post-merge":
			if arg(0) == "1" {
				return reportUncommitted(m)
			}
			return reportArrival(m, "ORIG_HEAD", append(m.MergeHeads(), "")[0])
		case "post-rewrite":
			if arg(0) != "rebase" {
				return nil
			}
			return reportRebase(m)
		case "post-checkout":
			return reportCheckout(m, arg(0), arg(1), arg(2) == "1")
		}
		return fault.Usage("usage", "git-memory has no hook named "+name).Hint("git memory doctor --fix")
	})
}

func inRepo(body func(m *memory.Memory) error) int {
	m, err := memory.OpenAnyRepo(".")
	if err == nil {
		defer m.Close()
		err = body(m)
	}
	if err != nil {
		return fault.Print(os.Stderr, memory.Blame(".", err))
	}
	return 0
}

// warn passes a guard's warnings on, and returns its verdict.
func warn(warnings []string, verdict error) error {
	term.Warn(os.Stderr, warnings)
	return verdict
}
