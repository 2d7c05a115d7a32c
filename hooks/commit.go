package hooks

import (
	"errors"
	"os"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer/conflict"
	"github.com/git-memory/git-memory/policy"
)

func checkIndex(m *memory.Memory) error {
	// Every commit waits for this hook, so git compares the index while the policy is read.
	staged := git.Meanwhile(func() ([]git.Change, error) { return m.Staged("HEAD") })
	if err := m.Persona().CatchUp(policy.File); err != nil {
		return err
	}
	g, err := guard.New(m)
	if err != nil {
		return err
	}
	head, err := m.Head()
	if err != nil {
		return err
	}
	changes, err := staged()
	if head == "" {
		changes, err = m.Staged("")
	}
	if err != nil {
		return err
	}
	return warn(g.Commit(changes, conflict.MergeHeads(m.Repo)...))
}

// checkConflicts runs as prepare-commit-msg, the one hook that --no-verify does not skip.
func checkConflicts(m *memory.Memory) error {
	state, err := conflict.Load(m)
	if err == nil && len(state.Open) > 0 && len(conflict.HeadsOfRunningMerge()) > 0 {
		err = errors.Join(exposeRunningMerge(m), state.KeepOwnPersona(m))
	}
	if err != nil {
		return err
	}
	return state.Err()
}

func checkMessage(m *memory.Memory, file string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// Below this line `commit --verbose` shows the diff, which git cuts off again.
	message, _, _ := strings.Cut(string(content), " ------------------------ >8 ------------------------\n")
	if len(secrets.New().Scan("", []byte(message)).Findings) == 0 {
		return nil // the usual case, without a look at the repo
	}
	g, err := guard.New(m)
	if err != nil {
		return err
	}
	return warn(g.Message(message))
}
