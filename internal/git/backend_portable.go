//go:build !libgit2

package git

// Backend names the way this build reads objects.
const Backend = "cat-file"

func openBackend(repo *Repo) backend { return &catFile{repo: repo} }
