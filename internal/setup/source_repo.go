package setup

import (
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/guard"
	"github.com/git-memory/git-memory/internal/harness"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// In lower case: top-level names that only a memory has, build files, and the extensions of source files.
const (
	memorySigns = "soul.md persona.md identity.md .obsidian .botharness"
	manifests   = "go.mod go.work package.json deno.json cargo.toml pyproject.toml setup.py requirements.txt pom.xml build.gradle build.gradle.kts build.sbt " +
		"gemfile composer.json mix.exs package.swift pubspec.yaml cmakelists.txt meson.build configure.ac makefile dockerfile build.zig stack.yaml dune-project"
	codeEndings = ".go .rs .c .h .cc .cpp .hpp .cs .fs .java .kt .scala .swift .m .mm .py .rb .php .pl .js .mjs .cjs .jsx .ts .tsx .vue .svelte .html .css " +
		".ex .exs .erl .hs .ml .clj .dart .zig .lua .r .jl .sh .ps1 .sql .tf .nix .sol .ipynb"
)

// A census is what kinds of files a folder holds.
type census struct {
	code, notes                 int
	isMemory, hasIndex, isBuilt bool
}

// takeCensus counts nothing outside a repo. It skips skills, whose scripts do not make a folder a program.
func takeCensus(dir string) (c census) {
	files, _ := git.In(dir).Files(git.Tracked | git.Untracked)
	signs, builds, endings := strings.Fields(memorySigns), strings.Fields(manifests), strings.Fields(codeEndings)
	rules := policy.Default()
	for _, file := range files {
		file = strings.ToLower(file)
		top, _, _ := strings.Cut(file, "/")
		c.isMemory = c.isMemory || slices.Contains(signs, top) || file == policy.File
		c.hasIndex = c.hasIndex || file == "memory.md"
		c.isBuilt = c.isBuilt || slices.Contains(builds, file) || path.Ext(top) == ".sln" || path.Ext(top) == ".csproj"
		switch {
		case guard.IsInSkill(file) || rules.IsLocal(file):
		case policy.IsNote(file):
			c.notes++
		case slices.Contains(endings, path.Ext(file)):
			c.code++
		}
	}
	return c
}

// isSource allows for agents that keep scripts beside their notes, and for
// notes that a site generator builds.
func (c census) isSource() bool {
	switch {
	case c.isMemory:
		return false
	case c.hasIndex && c.isBuilt:
		return c.code >= c.notes
	case c.hasIndex:
		return c.code > 5*c.notes
	case c.isBuilt:
		return c.notes < 10*c.code
	}
	return c.code > c.notes
}

// InSourceRepo reports whether dir lies in a repo that is plainly a program's, and no memory.
func InSourceRepo(dir string) bool {
	repo, err := git.Open(dir)
	return err == nil && repo.Root != "" && harness.Owning(dir) == nil && takeCensus(repo.Root).isSource()
}

// checkIsNoSource has no hint with --yes, since an agent follows hints unasked.
func (s Setup) checkIsNoSource(command string) error {
	if s.Yes || s.keeper != nil {
		return nil
	}
	if root, _ := guardedAround(s.Dir); root != "" {
		return nil
	}
	c := takeCensus(s.Dir)
	if !c.isSource() {
		return nil
	}
	command = strings.TrimSpace(command + " " + s.quotedURL())
	return fault.Decide("needs_yes", "this looks like a program's source, not notes: it has "+term.Count(c.code, "code file")+" and "+term.Count(c.notes, "note")).
		Detail("as a memory, all of it would be committed as the bot and pushed at each sync, finished or not", "if the owner wants that, add --yes").
		Reassure("nothing was changed").
		Hint("git memory "+command+" --all  # if the owner wants every memory on this device", "git memory "+command+" --harness NAME  # for the memory that a harness keeps, such as claude-code", "git memory -C FOLDER "+command+"  # for a folder of notes")
}
