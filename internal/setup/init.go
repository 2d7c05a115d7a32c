package setup

import (
	"slices"

	"github.com/git-memory/git-memory/install"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git/remote"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/worktree"
	"github.com/git-memory/git-memory/policy"
)

// Result describes a memory that has just been set up.
type Result struct {
	Folder  string     `json:"folder"`
	Remote  string     `json:"remote"`
	Branch  string     `json:"branch"`
	Bot     memory.Bot `json:"bot"`
	Harness string     `json:"harness,omitempty"`
	syncer.Withheld
}

// Init makes a folder a guarded memory. It commits nothing, and is safe to repeat.
func Init(setup Setup) (*Result, error) {
	if err := setup.check("init"); err != nil {
		return nil, err
	}
	if _, err := makeFolder(setup.Dir); err != nil {
		return nil, err
	}
	m, _, err := openOrCreate(setup.Dir, false)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := setup.protectHarness(m); err != nil {
		return nil, err
	}
	if err := setup.guard(m); err != nil {
		return nil, err
	}
	if err := setup.writeFirstPolicy(m); err != nil {
		return nil, err
	}
	return setup.finish(m)
}

// writeFirstPolicy gives a new memory a policy file to edit. An empty folder gets
// none, so that it can still take the remote's memory as it is.
func (s Setup) writeFirstPolicy(m *memory.Memory) error {
	head, err := m.Head()
	if err != nil || head != "" || files.Has(m.Path(policy.File)) {
		return err
	}
	f, err := syncer.ReadFolder(m)
	if err != nil || len(f.Changed) == 0 {
		return err
	}
	if err := files.Write(m.Path(policy.File), []byte(s.firstPolicy()), 0o644); err != nil || s.keeper == nil {
		return err
	}
	return syncer.RefreshGuards(m)
}

// finish applies the named harness's policy, and describes the memory.
func (s Setup) finish(m *memory.Memory) (*Result, error) {
	warnings, err := s.offerPolicy(m)
	if err != nil {
		return nil, err
	}
	up, err := m.Upstream()
	if err != nil {
		return nil, err
	}
	result := &Result{Folder: m.Root, Remote: remote.Shown(up.URL), Branch: up.Branch}
	if s.keeper != nil {
		result.Harness = s.keeper.Name
	}
	if result.Bot, err = m.Bot(); err != nil {
		return nil, err
	}
	f, err := syncer.ReadScreened(m)
	if err != nil {
		return nil, err
	}
	if result.Withheld, err = f.Withheld(); err != nil {
		return nil, err
	}
	if err := m.SetHidden(f.Unhidden, true); err != nil {
		return nil, err
	}
	cautions, err := install.Cautions(m)
	if err != nil {
		return nil, err
	}
	unsent, err := unsentCautions(m, f.Guard, up)
	if err != nil {
		return nil, err
	}
	exposure, err := exposureOf(m, up.URL)
	result.Warnings = syncer.AppendNew([]string{}, slices.Concat(exposure, warnings, cautions, result.Warnings, unsent))
	return result, err
}

// unsentCautions gives the warnings of the first push early, while nothing has been sent.
func unsentCautions(m *memory.Memory, g *guard.Guard, up memory.Upstream) ([]string, error) {
	if known, err := m.Objects.Resolve(up.TrackingRef()); err != nil || known != "" {
		return nil, err
	}
	tree, err := syncer.CommittedFiles(m)
	if err != nil {
		return nil, err
	}
	return g.Outgoing(tree)
}
