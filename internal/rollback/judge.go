package rollback

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/guard/secrets"
	"github.com/git-memory/git-memory/internal/memory"
	"github.com/git-memory/git-memory/internal/syncer"
	"github.com/git-memory/git-memory/internal/term"
)

// judge stops a plan that the guard refuses or that cannot be carried out, in a dry run too.
func (p *plan) judge() error {
	judged := p.editsToCommit()
	if p.Deleted { // a file that is missing only from the folder adds nothing to the next commit
		judged = slices.Clone(p.changes)
	}
	for _, edit := range p.edits {
		if p.ignored[edit.Path] && !p.returnsUnsaved(edit.Path) {
			judged = append(judged, edit)
		}
	}
	source, err := p.entrySource()
	if err == nil {
		err = p.guard.Restore(append(judged, source...), p.leaveOut)
	}
	if err == nil && p.DryRun { // otherwise the commit's hook does this
		_, err = p.guard.Commit(p.changes)
	}
	return cmp.Or(err, syncer.CheckRoom(p.m, p.edits))
}

// checkWithout refuses a path that matches nothing, since the file that was meant would go back.
func (p *plan) checkWithout() error {
	for _, path := range p.Without {
		isLost := slices.ContainsFunc(p.lost, func(file string) bool { return memory.IsWithin(file, []string{path}) })
		if !filepath.IsLocal(path) || !p.existsNow(path) && !p.existsIn(p.target, path) && !isLost {
			return fault.Usage("bad_path", "--without "+term.PathArgument(secrets.Printable(path))+" matches no file or folder of this memory, now or in that version").
				Reassure("nothing was changed").Hint(Options{Name: p.Name, To: p.To, Deleted: p.Deleted, DryRun: true}.command() + "  # lists the files that would change")
		}
	}
	return nil
}

func (p *plan) existsNow(path string) bool {
	return files.Has(p.m.Path(path)) || p.existsIn(p.head, path)
}

func (p *plan) existsIn(commit, path string) bool {
	isFolder, _ := p.m.Objects.HasFolder(commit, path)
	file, _ := p.m.Objects.Lookup(commit, path)
	return isFolder || file.Exists()
}
