package harness

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/policy"
)

// The harness's private files stand between these lines of info/exclude. That
// file belongs to the device, so no policy from a remote can change it.
var privateBlock = files.Block{Start: "# >>> git-memory harness, version 1: ", End: "# <<< git-memory harness"}

// profileMark follows the harness's name on the block's first line, in a profile.
const profileMark = " profile"

// PolicyFile is the text of the policy for a new memory of this harness.
func (h *Harness) PolicyFile() string { return policy.Compose(h.persona, h.private(), h.ceilings) }

// Private matches the files that stay on the device unless the owner says otherwise.
func (h *Harness) Private() *policy.Policy { return policy.Keeping(h.private()) }

// Never matches what no policy may let out: the harness's credentials and state
// and, in a profile, all that is not on the allow-list.
func (h *Harness) Never() *policy.Policy {
	if h.isProfile {
		return h.Private()
	}
	return policy.Keeping(h.never)
}

// Enforce adds to a memory's policy what holds on this device whatever that says.
func (h *Harness) Enforce(rules *policy.Policy) *policy.Policy {
	fixed := h.Never()
	if fixed.Limits = rules.Limits; h.isProfile || h.NeedsCleanTree {
		fixed = fixed.WithPersona(h.persona...)
	}
	rules = rules.Stricter(fixed)
	if (h.NeedsCleanTree || h.IndexOnly) && slices.Equal(rules.Ceilings, policy.Default().Ceilings) { // the policy sets none
		rules.Ceilings = h.ceilings
	}
	return rules
}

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
	p, label := privateBlock.Cut(text), h.Name
	if h.isProfile {
		label += profileMark
	}
	if err != nil || p.Found && p.Label == label {
		return err
	}
	p.Label = label
	return files.Rewrite(excludeFile(gitDir), p.With(h.private()...), 0o644)
}

// Recorded is the harness that the repo of gitDir was set up for, or nil.
func Recorded(gitDir string) *Harness {
	text, _ := files.ReadText(excludeFile(gitDir))
	name, isProfile := strings.CutSuffix(privateBlock.Cut(text).Label, profileMark)
	if name == "" {
		return nil
	}
	h, _ := Named(name)
	if h != nil && isProfile {
		return h.asProfile()
	}
	return h
}

func excludeFile(gitDir string) string { return filepath.Join(gitDir, "info", "exclude") }
