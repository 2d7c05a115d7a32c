package setup

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/memory/persona"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/policy"
)

// UninstallResult says what stays after the guards are gone.
type UninstallResult struct {
	Uninstalled bool `json:"uninstalled"`
	Backups     int  `json:"backups"` // refs under refs/memory/backup
}

// Uninstall takes the guards out. Notes, history and backups stay.
func Uninstall(m *memory.Memory) (*UninstallResult, error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer func() {
		unlock()
		_ = os.RemoveAll(filepath.Join(m.Dir, "memory"))
	}()
	if local, err := m.Local(); err == nil { // a broken policy must not keep the guards in
		if err := m.Reveal(local.Has); err != nil {
			return nil, err
		}
	}
	awaited, _ := m.UpdatePersona(persona.Update{}) // if there are any, the record stays for a later init
	refs, err := m.Refs("refs/memory/")
	if err != nil {
		return nil, err
	}
	result := &UninstallResult{Uninstalled: true}
	for name := range refs {
		if strings.HasPrefix(name, memory.BackupRefs) {
			delete(refs, name)
			result.Backups++
		} else if len(awaited) > 0 && (name == persona.AcceptedRef || name == persona.SeenRef) {
			delete(refs, name)
		}
	}
	if err := m.UpdateRefs(git.Deletions(refs)...); err != nil {
		return nil, err
	}
	if head, err := m.Head(); err != nil {
		return nil, err
	} else if text, _ := os.ReadFile(m.Path(policy.File)); head == "" && string(text) == policy.Template {
		_ = os.Remove(m.Path(policy.File))
		_ = os.Remove(filepath.Dir(m.Path(policy.File)))
	}
	return result, install.Uninstall(m)
}
