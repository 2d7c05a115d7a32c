//go:build libgit2

package git

import (
	"os"
	"strings"

	git2go "github.com/libgit2/git2go/v34"
)

// Backend names the way this build reads objects.
const Backend = "libgit2"

// libgit2 reads in process. Whatever it cannot find goes to git, which has the
// last word: libgit2 1.5 does not open SHA-256 or reftable repos, and does not
// fetch what a partial clone lacks.
type libgit2 struct {
	dir      string
	opened   bool
	repo     *git2go.Repository
	odb      *git2go.Odb
	fallback *catFile
}

func openBackend(repo *Repo) backend {
	return &libgit2{dir: repo.Dir, fallback: &catFile{repo: repo}}
}

func (l *libgit2) usable() bool {
	if !l.opened && os.Getenv("GIT_OBJECT_DIRECTORY") == "" {
		l.opened = true
		if repo, err := git2go.OpenRepositoryExtended(l.dir, git2go.RepositoryOpenNoSearch, ""); err == nil {
			l.repo = repo
			l.odb, _ = repo.Odb()
		}
	}
	return l.odb != nil
}

func (l *libgit2) close() {
	if l.odb != nil {
		l.odb.Free()
	}
	if l.repo != nil {
		l.repo.Free()
	}
	l.opened, l.repo, l.odb = false, nil, nil
	l.fallback.close()
}

func (l *libgit2) read(name string, limit int64) (Object, error) {
	if !l.usable() {
		return l.fallback.read(name, limit)
	}
	id, err := git2go.NewOid(name)
	if err != nil {
		id, err = l.resolve(name)
		if git2go.IsErrorCode(err, git2go.ErrorCodeNotFound) && isRefName(name) {
			return Object{}, missing(name)
		}
	}
	if err == nil {
		if object, err := l.load(id, limit); err == nil {
			return object, nil
		}
	}
	return l.fallback.read(name, limit)
}

// isRefName picks the names whose absence is common and libgit2 can vouch for.
func isRefName(name string) bool {
	return !strings.Contains(name, ":") && (name == "HEAD" || strings.HasPrefix(name, "refs/"))
}

func (l *libgit2) resolve(name string) (*git2go.Oid, error) {
	object, err := l.repo.RevparseSingle(name)
	if err != nil {
		return nil, err
	}
	defer object.Free()
	return object.Id(), nil
}

func (l *libgit2) load(id *git2go.Oid, limit int64) (Object, error) {
	size, kind, err := l.odb.ReadHeader(id)
	if err != nil {
		return Object{}, err
	}
	object := Object{ID: id.String(), Type: strings.ToLower(kind.String()), Size: int64(size)}
	if object.Size > limit {
		return object, nil
	}
	raw, err := l.odb.Read(id)
	if err != nil {
		return Object{}, err
	}
	defer raw.Free()
	object.Data = append([]byte{}, raw.Data()...) // never nil, and not libgit2's memory
	return object, nil
}

func (l *libgit2) readEach(ids []string, limit int64, visit func(int, Object) error) error {
	if !l.usable() {
		return l.fallback.readEach(ids, limit, visit)
	}
	return readOneByOne(l.read, ids, limit, visit)
}
