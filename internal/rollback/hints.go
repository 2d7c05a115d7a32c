package rollback

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/term"
)

// command spells out a rollback, for a hint.
func (o Options) command() string {
	words := []string{"git memory rollback"}
	if o.Name != "" {
		words = append(words, term.PathArgument(o.Name))
	}
	if o.Deleted {
		words = append(words, "--deleted")
	}
	words = append(words, "--to", term.ShellQuote(o.To))
	for _, path := range o.Without {
		words = append(words, "--without", term.PathArgument(path))
	}
	if o.DryRun {
		words = append(words, "--dry-run")
	}
	return strings.Join(words, " ")
}

// preview is a dry run of the same rollback to another commit.
func (o Options) preview(commit string) string {
	o.To, o.DryRun = commit[:12], true
	return o.command()
}

// versions is the command that lists the versions to choose from. History takes no folder.
func (o Options) versions(isFolder bool) string {
	if isFolder {
		return "git memory log " + term.PathArgument(cmp.Or(o.Name, "."))
	}
	return "git memory history " + term.PathArgument(o.Name)
}

// namesFolder reports whether the name is or was a folder's, for a hint that comes before there is a plan.
func (o Options) namesFolder(m *memory.Memory) bool {
	for _, path := range []string{cmp.Or(o.Name, "."), m.Path(o.Name)} {
		if info, err := os.Stat(path); err == nil {
			return info.IsDir()
		}
	}
	commits, _ := m.Log("HEAD", []string{strings.TrimSuffix(o.Name, "/") + "/"})
	return len(commits) > 0
}

func (p *plan) isFolder() bool { return !p.isFile && p.entry == nil }

// leaveOut is the way past files that cannot come back.
func (p *plan) leaveOut(paths []string) string {
	if !p.isFolder() || slices.ContainsFunc(paths, func(path string) bool { return secrets.Printable(path) != path }) {
		return p.versions(p.isFolder())
	}
	o := p.Options
	o.Without = slices.Concat(o.Without, paths)
	return o.command() + "  # leaves those files as they are now"
}

// takeBack is the command that leads back to a version from before the rollback, or "". It is worked out before any file moves.
func (p *plan) takeBack(before string) string {
	wasFolder, _ := p.m.Objects.HasFolder(p.head, p.place)
	switch {
	case p.entry != nil && p.entry.IsNew:
		return "git memory forget " + term.PathArgument(p.entry.ID)
	case p.entry != nil:
		return Options{Name: p.entry.ID, To: before}.command()
	case p.Deleted || before == "" || !wasFolder && !p.present[p.place].Exists():
		return ""
	}
	without := slices.DeleteFunc(slices.Clone(p.Without), func(path string) bool { return !p.existsNow(path) })
	return Options{Name: p.Name, To: before, Without: without}.command()
}
