package flow

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/disk"
	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/secrets"
	"github.com/git-memory/git-memory/internal/term"
)

// IgnoreResult says which paths have stopped syncing, or sync again.
type IgnoreResult struct {
	Paths []string `json:"paths"`
	Undo  bool     `json:"undo"`
	// Ignored is the whole list, afterwards.
	Ignored  []string `json:"ignored"`
	Warnings []string `json:"warnings"`
}

// Ignore has each device keep its own copy of some files or folders, or with undo
// lets this device's sync again. The next sync tells the other devices.
func Ignore(m *memory.Memory, paths []string, undo bool) (*IgnoreResult, error) {
	unlock, err := begin(m)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := checkIgnorable(m, paths); err != nil {
		return nil, err
	}
	result := &IgnoreResult{Paths: paths, Undo: undo}
	apply := ignore
	if undo {
		apply = unignore
	}
	warnings, err := apply(m, paths)
	if err != nil {
		return nil, err
	}
	local, err := m.Local()
	result.Ignored, result.Warnings = append([]string{}, local.Ignored...), append([]string{}, warnings...)
	return result, err
}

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

func ignore(m *memory.Memory, paths []string) (warnings []string, err error) {
	if err := unstage(m, paths); err != nil {
		return nil, err
	}
	if err := m.Ignore(paths); err != nil {
		return nil, err
	}
	index, err := m.Index()
	for _, path := range paths {
		if slices.ContainsFunc(index, func(file git.Indexed) bool { return memory.IsWithin(file.Path, []string{path}) }) {
			warnings = append(warnings, "what was committed of "+path+" stays in the repo, and a new device starts from that")
		} else if !disk.Has(m.Path(path)) {
			warnings = append(warnings, "there is no "+path+" on this device: check the name")
		}
	}
	return warnings, err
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
	committed := map[string]git.Entry{}
	for _, change := range staged {
		if memory.IsWithin(change.Path, paths) {
			committed[change.Path] = change.Old
		}
	}
	return m.Stage(committed)
}

func unignore(m *memory.Memory, paths []string) (warnings []string, err error) {
	local, err := m.Local()
	if err != nil {
		return nil, err
	}
	for _, folder := range local.Ignored {
		if !memory.IsWithin(folder, paths) && slices.ContainsFunc(paths, func(path string) bool { return memory.IsWithin(path, []string{folder}) }) {
			return nil, fault.Usage("bad_path", "all of "+folder+" is ignored, so no part of it can sync alone").Reassure("nothing was changed").
				Hint("git memory ignore --undo " + term.PathArgument(folder))
		}
	}
	if err := m.Unignore(paths); err != nil {
		return nil, err
	}
	if local, err = m.Local(); err != nil {
		return nil, err
	}
	if warnings, err = catchUp(m, func(path string) bool { return memory.IsWithin(path, paths) && !local.Has(path) }); err != nil {
		return nil, err
	}
	still, err := git.Ignored(m.Git, paths)
	for _, path := range paths {
		if local.Has(path) || slices.Contains(still, path) {
			warnings = append(warnings, path+" is kept back by the policy or by another ignore rule; to see which: git check-ignore -v "+term.PathArgument(path))
		}
	}
	return warnings, err
}

// catchUp merges into this device's copies what the repo got while they were
// passed over. Committed as they are, they would take that back.
func catchUp(m *memory.Memory, wanted func(path string) bool) (warnings []string, err error) {
	bases, err := m.Spared()
	if err != nil {
		return nil, err
	}
	var edits []git.Change
	for _, path := range slices.DeleteFunc(slices.Sorted(maps.Keys(bases)), func(path string) bool { return !wanted(path) }) {
		edit, clashes, err := catchUpOn(m, path, bases[path])
		if delete(bases, path); err != nil {
			return nil, err
		} else if clashes {
			warnings = append(warnings, "this device's "+path+" clashes with what another sent meanwhile, and replaces that at the next sync; "+
				"to take the other's: git restore -- "+term.ShellQuote(path))
		} else if edit.New != edit.Old {
			edits = append(edits, edit)
		}
	}
	if len(edits) > 0 {
		if _, err := m.Backup("ignore", pathsOf(edits)...); err != nil {
			return nil, err
		}
	}
	return warnings, move(m, edits, func() error { return m.SetSpared(bases) })
}

func catchUpOn(m *memory.Memory, path string, base git.Entry) (edit git.Change, clashes bool, err error) {
	committed, err := m.Objects.Lookup("HEAD", path)
	if err != nil || !committed.IsFile() {
		return edit, false, err
	}
	own, err := storeFile(m, path)
	if err != nil || !own.IsFile() {
		return edit, false, err
	}
	edit = git.Change{Path: path, Old: own, New: committed}
	edit.New.ID, err = mergeBlobs(m, path, base, own, committed)
	return edit, !edit.New.Exists(), err
}
