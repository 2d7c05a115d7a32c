package install

import (
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/memory"
)

// InspectFolder checks the set-up of the git repo whose top is dir, and changes nothing.
func InspectFolder(dir string, scope Scope) ([]Check, error) {
	return inFolder(dir, func(m *memory.Memory) ([]Check, error) { return Inspect(m, scope) })
}

// RepairFolder installs or mends the set-up of the git repo whose top is dir. It is safe
// to repeat. git-remote-memory has to be on PATH, or beside the running program.
func RepairFolder(dir string, scope Scope) ([]Check, error) {
	return inFolder(dir, func(m *memory.Memory) ([]Check, error) { return Repair(m, scope) })
}

// UninstallFolder takes the guards out of the git repo whose top is dir. Notes, history and refs stay.
func UninstallFolder(dir string) error {
	_, err := inFolder(dir, func(m *memory.Memory) ([]Check, error) { return nil, Uninstall(m) })
	return err
}

// inFolder never takes on a repo that merely encloses dir.
func inFolder(dir string, work func(*memory.Memory) ([]Check, error)) ([]Check, error) {
	m, err := memory.OpenAnyRepo(dir)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if !files.Same(m.Root, dir) {
		return nil, fault.Usage("bad_folder", dir+" is not the top of a git work tree").Hint("git memory init")
	}
	return work(m)
}
