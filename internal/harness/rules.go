package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/policy"
)

// The harness's private files stand between these lines of info/exclude. That
// file belongs to the device, so no policy from a remote can change it.
const (
	blockStart = "# >>> git-memory harness, version 1: "
	blockEnd   = "# <<< git-memory harness\n"
)

// PolicyFile is the text of the policy for a new memory of this harness.
func (h *Harness) PolicyFile() string { return policy.Compose(h.persona, h.private(), h.ceilings) }

// Private tells what the harness keeps on the device unless the owner says otherwise.
func (h *Harness) Private() *policy.Policy { return policy.Keeping(h.private()) }

// Never tells the harness's credentials and state, which no policy may let out.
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
	content, err := os.ReadFile(excludeFile(gitDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before, name, after := cutBlock(string(content))
	if name == h.Name {
		return nil
	}
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += "\n"
	}
	block := blockStart + h.Name + "\n" + strings.Join(h.private(), "\n") + "\n" + blockEnd
	return files.Write(excludeFile(gitDir), []byte(before+block+after), 0o644)
}

// Recorded is the harness that the repo of gitDir was set up for, or nil.
func Recorded(gitDir string) *Harness {
	content, _ := os.ReadFile(excludeFile(gitDir))
	_, name, _ := cutBlock(string(content))
	if name == "" {
		return nil
	}
	h, _ := Named(name)
	return h
}

func excludeFile(gitDir string) string { return filepath.Join(gitDir, "info", "exclude") }

func cutBlock(text string) (before, name, after string) {
	before, rest, _ := strings.Cut(text, blockStart)
	block, after, found := strings.Cut(rest, blockEnd)
	if !found {
		return text, "", ""
	}
	name, _, _ = strings.Cut(block, "\n")
	return before, name, after
}
