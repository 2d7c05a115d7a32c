package git

import "strings"

// FormerNames follows files of the commit tip back through every rename since the commit base.
// It maps each one that was renamed to the name that it had first.
func (r *Repo) FormerNames(base, tip string, paths []string) (map[string]string, error) {
	commits, err := r.Commits([]string{tip}, []string{base})
	if err != nil || len(commits) == 0 || len(paths) == 0 {
		return nil, err
	}
	records, err := r.git("diff-tree", "--stdin", "--no-commit-id", "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status").
		Input(strings.Join(commits, "\n") + "\n").Records()
	today := make(map[string]string, len(paths)) // by the earliest name so far
	for _, path := range paths {
		today[path] = path
	}
	former := map[string]string{}
	for ; len(records) >= 3; records = records[3:] {
		from, to := records[1], records[2]
		if path, followed := today[to]; followed {
			delete(today, to)
			today[from], former[path] = path, from
		}
	}
	return former, err
}
