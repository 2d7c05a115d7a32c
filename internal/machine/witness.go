package machine

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/term"
)

// A harness finds a memory by the project's path, so another project at that path would get it too.

// A witness recognises the project that a memory was enrolled for. Either mark is enough,
// since an origin gets renamed and a history gets rewritten.
type witness struct {
	Origin      string `json:"origin,omitempty"` // a digest, since the URL may hold a password
	FirstCommit string `json:"first_commit,omitempty"`
}

// projectRepo is nil for a project that is no repo.
func projectRepo(dir string) *git.Repo {
	repo, err := git.Open(dir)
	if err != nil || repo.Root == "" || isHome(repo.Root) && !isHome(dir) { // a repo of dotfiles makes no project of all that is in home
		return nil
	}
	return repo
}

func originDigest(repo *git.Repo) string {
	config, err := repo.Config()
	if err != nil || originOf(config) == "" {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(originOf(config))))
}

func witnessOf(project string) witness {
	if repo := projectRepo(project); repo != nil {
		return witness{originDigest(repo), repo.FirstCommit()}
	}
	return witness{}
}

func (w witness) recognises(project string) bool {
	if w.FirstCommit == "" || !files.Has(project) {
		return true
	}
	repo := projectRepo(project)
	return repo != nil && (w.Origin != "" && w.Origin == originDigest(repo) || w.FirstCommit == repo.FirstCommit())
}

// checkProject fails unless m is the memory of the project that is now at that path.
func (d *Device) checkProject(m Member, project string) error {
	folder := term.ShellQuote(m.Folder)
	switch {
	case m.Project == "" || m.OwnRemote:
		return nil
	case project != m.Project && files.Has(m.Project) && !files.Same(project, m.Project):
		return fault.Decide("other_project", "the harness keeps one folder for "+project+" and "+m.Project+", and it is enrolled as the memory of the latter").
			Reassure("nothing was changed").Hint("rename one of the two, so that their paths differ in an ASCII letter or a digit")
	case d.Projects[m.Folder].recognises(project):
		return nil
	}
	return fault.Decide("other_project", project+" is no longer the project that "+m.Name+" was enrolled for").
		Reassure("nothing was sent or written").
		Hint("mv "+folder+" "+term.ShellQuote(m.Folder+"-before")+"  # if it is another project, which then starts afresh",
			"git memory -C "+folder+" join --name "+m.Name+"  # if it is the same one")
}

// isObsolete reports whether the memory is gone, and its place is now another project's.
func (d *Device) isObsolete(m Member) bool {
	return m.Gone() != nil && d.checkProject(m, m.Project) != nil
}

func (d *Device) forgetObsolete() error {
	if !slices.ContainsFunc(d.Memories, d.isObsolete) {
		return nil
	}
	return d.change(func() error {
		d.Memories = slices.DeleteFunc(d.Memories, d.isObsolete)
		return nil
	})
}
