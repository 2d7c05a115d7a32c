package syncer

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/worktree"
)

// IgnoreResult says which paths have stopped syncing, or sync again.
type IgnoreResult struct {
	Paths []string `json:"paths"`
	Undo  bool     `json:"undo"`
	// Ignored is the whole list, afterwards.
	Ignored  []string `json:"ignored"`
	Warnings []string `json:"warnings"`
	Backup   string   `json:"backup,omitempty"`
}

// Ignore has each device keep its own copy of some files or folders, or with undo
// lets this device's sync again. The next sync tells the other devices.
func Ignore(m *memory.Memory, paths []string, undo bool) (*IgnoreResult, error) {
	unlock, err := worktree.Lock(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := checkIgnorable(m, paths); err != nil {
		return nil, err
	}
	result := &IgnoreResult{Paths: paths, Undo: undo, Warnings: []string{}}
	apply := result.ignore
	if undo {
		apply = result.unignore
	}
	if err := apply(m); err != nil {
		return nil, err
	}
	local, err := m.Local()
	result.Ignored = append([]string{}, local.Ignored...)
	return result, err
}

func (r *IgnoreResult) warn(warning string) { r.Warnings = append(r.Warnings, warning) }

func checkIgnorable(m *memory.Memory, paths []string) error {
	if info, err := os.Lstat(m.Path(memory.IgnoreFile)); err == nil && info.Mode()&fs.ModeType != 0 {
		return fault.Usage("bad_file", memory.IgnoreFile+" is a link or a folder, so git does not read it").Hint("put an ordinary file in its place, then run this again")
	}
	for _, path := range paths {
		var reason string
		switch shown := secrets.Printable(path); {
		case shown != path:
			return fault.Refused("secret", "the name "+shown+" holds a secret, and the list of ignored paths syncs").Hint("rename the file, then run this again")
		case !filepath.IsLocal(filepath.FromSlash(path)):
			reason = "it lies outside this memory"
		case strings.ContainsAny(path, "\r\n"):
			reason = "git has no rule for a name with a line break"
		case !memory.CanIgnore(path):
			reason = "every device has to agree on it"
		default:
			continue
		}
		return fault.Usage("bad_path", path+" cannot be ignored: "+reason).Reassure("nothing was changed").Hint("git memory status")
	}
	return nil
}

func (r *IgnoreResult) ignore(m *memory.Memory) error {
	if err := unstage(m, r.Paths); err != nil {
		return err
	}
	if err := m.Ignore(r.Paths); err != nil {
		return err
	}
	index, err := m.Index()
	for _, path := range r.Paths {
		if slices.ContainsFunc(index, func(file git.Indexed) bool { return memory.IsWithin(file.Path, []string{path}) }) {
			r.warn("what was committed of " + path + " stays in the repo, and a new device starts from that")
		} else if !files.Has(m.Path(path)) {
			r.warn("there is no " + path + " on this device: check the name")
		}
	}
	return err
}

// unstage keeps what was added already out of the next commit. In a merge, what
// is staged is the remote's.
func unstage(m *memory.Memory, paths []string) error {
	head, err := m.Head()
	if err != nil || m.Merging() {
		return err
	}
	staged, err := m.Staged(head)
	if err != nil {
		return err
	}
	return m.Stage(git.Versions(slices.DeleteFunc(staged, func(change git.Change) bool { return !memory.IsWithin(change.Path, paths) }), git.Before))
}
