package remote

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/files"
	"github.com/git-memory/git-memory/internal/git"
)

// NoticeRef says, on a remote, where its memories have gone. It is no branch, so no sync merges it or
// carries it elsewhere, and releases that do not know it never fetch it.
const NoticeRef = remoteNotices + "moved"

const (
	remoteNotices  = "refs/notes/git-memory/"
	fetchedNotices = "refs/memory/notices/"
)

// FetchedNotice is the commit of NoticeRef on the remote that Fetch last asked, or "".
func FetchedNotice(repo *git.Repo) (string, error) {
	return repo.Objects.Resolve(fetchedNotices + strings.TrimPrefix(NoticeRef, remoteNotices))
}

// Public is a URL as others may read it. A token can stand in for the user, or follow a question mark.
func Public(url string) string {
	url, _, _ = SplitPassword(url)
	if address, _ := Parse(url); address.Transport == HTTP {
		if end := strings.IndexAny(url, "?#"); end >= 0 {
			url = url[:end]
		}
	}
	return Shown(url)
}

// SameRepo reports whether two URLs are known to lead to one repo, as its SSH and HTTPS addresses do.
func SameRepo(config *git.Config, a, b string) bool {
	if Same(Public(a), Public(b)) {
		return true
	}
	first, _ := Resolve(config, a, false)
	second, _ := Resolve(config, b, false)
	if first.Transport == Local || second.Transport == Local {
		return first.Transport == second.Transport && files.Same(first.Path, second.Path)
	}
	if first.Transport == second.Transport && first.Port != second.Port {
		return false
	}
	others := Identities(config, b)
	return slices.ContainsFunc(Identities(config, a), func(identity string) bool { return slices.Contains(others, identity) })
}
