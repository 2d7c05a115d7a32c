package guard

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
	"github.com/git-memory/git-memory/policy"
)

// Hold is an incoming change that must not reach the folder unseen.
type Hold struct {
	git.Change
	Reason string
	// Unreadable says that it is a policy file that does not parse.
	Unreadable bool
}

// holds lists the changes that need the owner's yes before they arrive, less
// those that have it and those that head has too.
func (g *Guard) holds(head string, in Incoming) ([]Hold, error) {
	var persona []git.Change
	if g.rules.Hold {
		var err error
		if persona, err = g.memory.Persona().Filter(g.rules, in.Changes); err != nil {
			return nil, err
		}
	}
	ignored, err := g.ignoredInTheWay(in.Changes)
	if err != nil {
		return nil, err
	}
	var holds []Hold
	for _, change := range in.Changes {
		reason, err := g.Hazard(change)
		unreadable := reason != "" && change.Path == policy.File && change.New.IsFile()
		switch {
		case err != nil:
			return nil, err
		case reason != "":
		case in.Base != "" && strings.EqualFold(path.Base(change.Path), ".gitattributes"):
			reason = "it changes how git reads and writes files"
		case slices.Contains(ignored, change.Path):
			reason = "it would replace a file that this device keeps out of git"
		case slices.Contains(persona, change):
			reason = "it is part of the persona"
		default:
			continue
		}
		ours, errOurs := g.memory.Objects.Lookup(head, change.Path)
		approved, errApproved := g.memory.Persona().IsApproved(change.Path, change.New)
		if err := cmp.Or(errOurs, errApproved); err != nil {
			return nil, err
		}
		if !approved && ours != change.New {
			holds = append(holds, Hold{change, reason, unreadable})
		}
	}
	return holds, nil
}

// ignoredInTheWay lists the new paths where an ignored file lies. Git protects an
// untracked file from a pull, but overwrites an ignored one without a word.
func (g *Guard) ignoredInTheWay(changes []git.Change) ([]string, error) {
	var present []string
	for _, change := range changes {
		if !change.Old.Exists() && files.Has(g.memory.Path(change.Path)) && !g.Local.Has(change.Path) {
			present = append(present, change.Path)
		}
	}
	var ignored []string
	const mostArguments = 200
	for paths := range slices.Chunk(present, mostArguments) {
		found, err := g.memory.Files(git.Ignored, paths...)
		if err != nil {
			return nil, err
		}
		ignored = append(ignored, found...)
	}
	return ignored, nil
}

// Hazard says why a file is unsafe to check out on any device, or "".
func (g *Guard) Hazard(change git.Change) (string, error) {
	switch {
	case change.New.Mode == git.ModeSubmodule:
		return "it is a submodule, which points to another repo", nil
	case g.IsPrivate(change.Path):
		return "it is a private path, and would replace or delete this device's own file", nil
	case change.New.Mode == git.ModeSymlink:
		target, err := g.memory.Objects.Content(change.New)
		if err != nil || !g.leavesMemory(change.Path, string(target)) {
			return "", err
		}
		return "it is a symbolic link to " + string(target) + ", outside the notes", nil
	case change.Path == policy.File && change.New.Exists():
		content, err := g.memory.Objects.Content(change.New)
		if _, problem := policy.Parse(content); problem != nil {
			return "it cannot be read: " + problem.Error(), err
		}
		return "", err
	}
	return "", nil
}

// leavesMemory judges a link by its text alone. A ".." after a name counts as
// leaving, because that name may be a link too.
func (g *Guard) leavesMemory(link, target string) bool {
	if path.IsAbs(target) || strings.ContainsAny(target, `\:`) {
		return true
	}
	parts := strings.Split(target, "/")
	firstName := slices.IndexFunc(parts, func(part string) bool { return part != ".." && part != "." && part != "" })
	if firstName >= 0 && slices.Contains(parts[firstName:], "..") {
		return true
	}
	resolved := path.Join(path.Dir(link), target)
	return slices.ContainsFunc(strings.Split(strings.ToLower(resolved), "/"), func(part string) bool { return part == ".." || part == ".git" }) ||
		g.IsPrivate(resolved) || g.IsPrivate(resolved+"/-")
}

// HeldError stops a pull at these holds.
func HeldError(holds []Hold) *fault.Error {
	lines := make([]string, len(holds))
	for i, hold := range holds {
		lines[i] = hold.Path + " was " + hold.Verb() + ": " + hold.Reason
	}
	return fault.Decide("held", "the remote has "+term.Count(len(holds), "change")+" that the owner has to see first").
		Detail(term.Abridge(lines, mostListed)...).
		Reassure("nothing from the remote has reached this folder")
}
