package setup

import (
	"strings"

	"github.com/git-memory/git-memory/internal/fault"
	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/internal/git/remote"
)

// A bundle is the table of contents of an export.
type bundle struct {
	refs    map[string]string // without HEAD
	listing remote.Listing
}

func readBundle(dir, file string) (bundle, error) {
	refs, err := git.In(dir).ReadBundle(file)
	b := bundle{refs: map[string]string{}, listing: remote.Listing{Branches: map[string]string{}}}
	for _, ref := range refs {
		b.refs[ref.Ref] = ref.To
	}
	for _, ref := range refs {
		if name, isBranch := strings.CutPrefix(ref.Ref, "refs/heads/"); isBranch {
			b.listing.Branches[name] = ref.To
			// A bundle gives only the commit of HEAD, so export lists the memory's branch first.
			if b.listing.Head == "" && ref.To == b.refs["HEAD"] {
				b.listing.Head = name
			}
		}
	}
	delete(b.refs, "HEAD")
	return b, err
}

// restoreRefs makes the branches and tags that repo lacks. It moves none.
func (b bundle) restoreRefs(repo *git.Repo, file string) error {
	existing, err := repo.Refs("refs/heads/", "refs/tags/")
	if err != nil {
		return err
	}
	var missing []string
	for ref := range b.refs {
		if existing[ref] == "" && (strings.HasPrefix(ref, "refs/heads/") || strings.HasPrefix(ref, "refs/tags/")) {
			missing = append(missing, ref)
		}
	}
	return repo.FetchFromBundle(file, missing)
}

func badExport(file string, cause error) error {
	failure := fault.Usage("bad_export", file+" is not an exported memory, or is damaged").Hint("git memory export FILE  # on the other device")
	if said, _, _ := strings.Cut(git.Said(cause), "\n"); said != "" {
		return failure.Detail(said)
	}
	return failure
}
