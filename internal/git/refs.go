package git

import (
	"fmt"
	"strings"
)

// Refs maps the full name of each ref under the prefixes to its object id.
func (r *Repo) Refs(prefixes ...string) (map[string]string, error) {
	lines, err := r.Git(append([]string{"for-each-ref", "--format=%(refname) %(objectname)"}, prefixes...)...).Lines()
	refs := make(map[string]string, len(lines))
	for _, line := range lines {
		name, id, _ := strings.Cut(line, " ")
		refs[name] = id
	}
	return refs, err
}

// SetRefs moves refs to object ids in one transaction. An id of "" deletes.
func (r *Repo) SetRefs(refs map[string]string) error {
	var input strings.Builder
	for name, id := range refs {
		if id == "" {
			fmt.Fprintf(&input, "option no-deref\ndelete %s\n", name)
		} else {
			fmt.Fprintf(&input, "update %s %s\n", name, id)
		}
	}
	if input.Len() == 0 {
		return nil
	}
	return r.Git("update-ref", "-m", "git memory", "--stdin").Input(input.String()).Run()
}

// SetRef moves one ref. An id of "" deletes it.
func (r *Repo) SetRef(name, id string) error { return r.SetRefs(map[string]string{name: id}) }

// DeleteRefs deletes every ref under the prefixes.
func (r *Repo) DeleteRefs(prefixes ...string) error {
	refs, err := r.Refs(prefixes...)
	if err != nil {
		return err
	}
	for name := range refs {
		refs[name] = ""
	}
	return r.SetRefs(refs)
}

// IsAncestor reports whether the history of commit holds ancestor.
func (r *Repo) IsAncestor(ancestor, commit string) (bool, error) {
	if ancestor == commit {
		return true, nil
	}
	return r.Git("merge-base", "--is-ancestor", ancestor, commit).Ask()
}

// MergeBase is the newest commit that a and b share, or "" if there is none.
func (r *Repo) MergeBase(a, b string) (string, error) {
	if a == "" || b == "" {
		return "", nil
	}
	if a == b {
		return a, nil
	}
	base, err := r.Git("merge-base", a, b).Line()
	if ExitCode(err) == 1 {
		return "", nil
	}
	return base, err
}

// Commits lists, newest first, the commits that tips reach and known does not.
// A known id that this repo lacks is passed over.
func (r *Repo) Commits(tips, known []string) ([]string, error) {
	var input strings.Builder
	for _, id := range tips {
		input.WriteString(id + "\n")
	}
	for _, id := range known {
		input.WriteString("^" + id + "\n")
	}
	return r.Git("rev-list", "--ignore-missing", "--stdin").Input(input.String()).Lines()
}

// Divergence counts the commits that only local has, and only remote has.
// Either may be "" for a branch with no commit yet.
func (r *Repo) Divergence(local, remote string) (ahead, behind int, err error) {
	switch {
	case local == remote:
		return 0, 0, nil
	case remote == "":
		commits, err := r.Commits([]string{local}, nil)
		return len(commits), 0, err
	case local == "":
		commits, err := r.Commits([]string{remote}, nil)
		return 0, len(commits), err
	}
	counts, err := r.Git("rev-list", "--left-right", "--count", local+"..."+remote, "--").Line()
	if err == nil {
		_, err = fmt.Sscan(counts, &ahead, &behind)
	}
	return ahead, behind, err
}

// SetHead moves the current branch to commit, or makes it unborn for "", and
// brings the index along. The work tree is not touched.
func (r *Repo) SetHead(commit string) error {
	if commit != "" {
		return r.Git("reset", "--quiet", commit, "--").Run()
	}
	if err := r.Git("read-tree", "--empty").Run(); err != nil {
		return err
	}
	return r.Git("update-ref", "-d", "HEAD").Run()
}

// IsNull reports whether id is git's all-zero way to say "no object".
func IsNull(id string) bool { return strings.Trim(id, "0") == "" }

// LastChanged is when the history of commit last changed path, in seconds since 1970, or 0.
func (r *Repo) LastChanged(commit, path string) (seconds int64, err error) {
	line, err := r.Git("rev-list", "--max-count=1", "--timestamp", commit, "--", Literal(path)).Line()
	if err == nil && line != "" {
		_, err = fmt.Sscan(line, &seconds)
	}
	return seconds, err
}
