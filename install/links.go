package install

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/policy"
)

// linkedPersona names each persona file that is a link to an ordinary note, whose
// changes then reach the agent unseen. Taking that note for persona unasked would
// stop every sync where CLAUDE.md is a link to MEMORY.md.
func linkedPersona(m *memory.Memory) (cautions []string) {
	rules, err := m.Policy()
	if err != nil {
		return nil // doctor reports that
	}
	paths, _ := m.Files(git.Tracked | git.Untracked)
	for _, path := range paths {
		if !rules.IsPersona(path) {
			continue
		}
		resolved, _ := filepath.EvalSymlinks(m.Path(path))
		target, err := filepath.Rel(m.Root, resolved)
		if target = filepath.ToSlash(target); err != nil || target == path || !filepath.IsLocal(target) {
			continue
		}
		if content, err := os.ReadFile(resolved); err == nil && !rules.IsPersona(target, content) {
			cautions = append(cautions, fmt.Sprintf("%s is a link to %s, whose changes merge unseen: list that under [persona] in %s", path, target, policy.File))
		}
	}
	return cautions
}
