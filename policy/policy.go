// Package policy reads the policy file and gives the verdicts that need no
// repo: what kind of file a path is, and which ref updates may leave.
// It prints nothing and runs no process.
package policy

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
)

// Where a memory keeps its policy, from the top of the work tree.
const (
	File     = ".memory/policy.toml"
	AllowDir = ".memory/allow/"
)

// Policy is the owner's rules for one memory.
type Policy struct {
	// Hold makes a pull stop at an incoming persona change until it is accepted.
	Hold bool
	// Limits bound what is read and written.
	Limits Limits
	// Ceilings say how much of a file its harness loads.
	Ceilings []Ceiling

	// Each holds one list, or several after Stricter.
	persona, private, local, data []patternList
}

// Limits are sizes past which input is refused.
type Limits struct {
	FileBytes int64 `toml:"file_bytes"`
	NoteBytes int64 `toml:"note_bytes"`
	JSONBytes int64 `toml:"json_bytes"`
	JSONDepth int   `toml:"json_depth"`
}

// Ceiling is how much of one file reaches the agent. A zero is no bound.
type Ceiling struct {
	Path  string `toml:"path"`
	Lines int    `toml:"lines"`
	Bytes int    `toml:"bytes"`
	Chars int    `toml:"chars"`
}

// IsPrivate reports whether the file at a slash path must stay on this device.
func (p *Policy) IsPrivate(path string) bool {
	if path == File || strings.HasPrefix(path, AllowDir) {
		return false
	}
	return matchAny(p.private, path) || alwaysPrivate().matches(path)
}

// IsLocal reports whether each device keeps a copy of its own at a slash path:
// junk, a cache, a harness's state, or a copy of a private file. Unlike a
// private path, one that a repo tracks already stops nothing.
func (p *Policy) IsLocal(path string) bool {
	if path == File || strings.HasPrefix(path, AllowDir) {
		return false
	}
	return matchAny(p.local, path) || p.IsPrivateCopy(path)
}

// IsData reports whether a program writes the file at a slash path, so that two
// devices' changes to it are merged without asking the owner.
func (p *Policy) IsData(path string) bool {
	isOurs := strings.Contains("/"+path, "/.memory/")
	leftOut := slices.ContainsFunc(p.data, func(list patternList) bool { return !list.matches(path) })
	return len(p.data) > 0 && !leftOut && !isOurs && !IsNote(path) && !p.IsPersona(path)
}

// IsPersona reports whether the file at a slash path shapes the agent or this
// policy, given the versions of its content that are in play.
func (p *Policy) IsPersona(path string, versions ...[]byte) bool {
	if alwaysPersona().matches(path) || matchAny(p.persona, path) {
		return true
	}
	return IsNote(path) && slices.ContainsFunc(versions, isPinned)
}

// IsNote reports whether path names a Markdown file.
func IsNote(path string) bool {
	path = strings.ToLower(path)
	return strings.HasSuffix(path, ".md") || strings.HasSuffix(path, ".markdown")
}

// Ceiling returns the ceiling of the file at a slash path, if it has one.
func (p *Policy) Ceiling(path string) (Ceiling, bool) {
	for _, ceiling := range p.Ceilings {
		if ceiling.Path == path {
			return ceiling, true
		}
	}
	return Ceiling{}, false
}

// IgnoreRules returns gitignore lines that cover the local and the private paths.
func (p *Policy) IgnoreRules() []string {
	var rules []string
	for _, list := range slices.Concat(p.local, p.private, []patternList{alwaysPrivate()}) {
		for _, pattern := range list {
			rules = append(rules, pattern.source)
		}
	}
	return append(rules, "!/.memory/", "!/"+File, "!/"+AllowDir)
}

// Stricter returns a policy that guards all that either one guards. It stands
// in while a pulled change to the policy awaits the owner.
func (p *Policy) Stricter(other *Policy) *Policy {
	return &Policy{
		Hold: p.Hold || other.Hold,
		Limits: Limits{
			FileBytes: min(p.Limits.FileBytes, other.Limits.FileBytes),
			NoteBytes: min(p.Limits.NoteBytes, other.Limits.NoteBytes),
			JSONBytes: min(p.Limits.JSONBytes, other.Limits.JSONBytes),
			JSONDepth: min(p.Limits.JSONDepth, other.Limits.JSONDepth),
		},
		Ceilings: p.Ceilings,
		persona:  slices.Concat(p.persona, other.persona),
		private:  slices.Concat(p.private, other.private),
		local:    slices.Concat(p.local, other.local),
		data:     slices.Concat(p.data, other.data),
	}
}

func matchAny(lists []patternList, path string) bool {
	return slices.ContainsFunc(lists, func(list patternList) bool { return list.matches(path) })
}

// isPinned reports whether a note's frontmatter says `pinned: true`. In doubt it
// does, so that a slip in the frontmatter, or a blank line above it, unpins nothing.
func isPinned(note []byte) bool {
	const glance = 64 // bytes; every hook asks this of every changed note
	if start := strings.TrimSpace(markdown.Decode(note[:min(len(note), glance)])); start != "" && start[0] != '-' {
		return false
	}
	return markdown.Enclosed(strings.TrimSpace(markdown.Decode(note))).MaySet("pinned", "true", "yes", "on")
}
