package harness

import (
	"path/filepath"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/policy"
)

// The harness's private files stand between these lines of info/exclude. That
// file belongs to the device, so no policy from a remote can change it.
var privateBlock = files.Block{Start: "# >>> git-memory harness, version 1: ", End: "# <<< git-memory harness"}

// PolicyFile is the text of the policy for a new memory of this harness.
func (h *Harness) PolicyFile() string { return policy.Compose(h.persona, h.private(), h.ceilings) }

// Private matches the files that stay on the device unless the owner says otherwise.
func (h *Harness) Private() *policy.Policy { return policy.Keeping(h.private()) }

// Never matches the harness's credentials and state, which no policy may let out.
func (h *Harness) Never() *policy.Policy { return policy.Keeping(h.never) }

func (h *Harness) private() []string {
	if len(h.only) == 0 {
		return h.never
	}
	patterns := []string{"/*", "!/.memory/", "!/.gitignore", "!/.gitattributes", "!/README.md"}
	for _, allowed := range h.only {
		patterns = append(patterns, "!"+allowed)
	}
	return append(patterns, h.never...)
}

// Record makes git ignore the harness's private files in the repo of gitDir. Lines
// that are there for this harness already stay as the owner left them.
func (h *Harness) Record(gitDir string) error {
	text, err := files.ReadText(excludeFile(gitDir))
	p := privateBlock.Cut(text)
	if err != nil || p.Found && p.Label == h.Name {
		return err
	}
	p.Label = h.Name
	return files.Rewrite(excludeFile(gitDir), p.With(h.private()...), 0o644)
}

// Recorded is the harness that the repo of gitDir was set up for, or nil.
func Recorded(gitDir string) *Harness {
	text, _ := files.ReadText(excludeFile(gitDir))
	name := privateBlock.Cut(text).Label
	if name == "" {
		return nil
	}
	h, _ := Named(name)
	return h
}

func excludeFile(gitDir string) string { return filepath.Join(gitDir, "info", "exclude") }
