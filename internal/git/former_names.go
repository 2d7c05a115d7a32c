package git

import "strings"

// FormerNames follows files of the commit tip back through every rename since the commit base.
// It maps each one that was renamed to the name that it had first.
func (r *Repo) FormerNames(base, tip string, paths []string) (map[string]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	commits, err := r.Commits([]string{tip}, []string{base})
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	renames, err := r.renames(strings.Join(commits, "\n")+"\n", "--stdin", "--no-commit-id")
	today := make(map[string]string, len(paths)) // by the earliest name so far
	for _, path := range paths {
		today[path] = path
	}
	former := map[string]string{}
	for _, rename := range renames {
		if path, followed := today[rename.To]; followed {
			delete(today, rename.To)
			today[rename.From], former[path] = path, rename.From
		}
	}
	return former, err
}
