package git

import (
	"slices"
	"time"
)

// A Stretch is the newer part of a history.
type Stretch struct {
	// Commits come children first.
	Commits []Logged

	repo  *Repo
	index map[string]int // into Commits
}

// pastTheDate is how many older commits in a row end a walk. Git's own --since
// ends at the first, so one wrong clock hides all that came before it.
const pastTheDate = 300

// Since reads the history of tip back to a time. It reads some older commits too.
func (r *Repo) Since(tip string, from time.Time) (*Stretch, error) {
	var read []Logged
	seen := map[string]bool{}
	for tips := []string{tip}; len(tips) > 0; {
		var parents []string
		older := 0
		err := r.eachLogged(append(tips, "--"), func(c Logged) bool {
			older++
			if !seen[c.ID] {
				seen[c.ID], read = true, append(read, c)
				if !c.Written.Before(from) || !c.Committed.Before(from) {
					older, parents = 0, append(parents, c.Parents...)
				}
			}
			return older < pastTheDate
		})
		if err != nil {
			return nil, err
		}
		// Git lists by date, so a line that starts with a wrong one has not had its turn.
		tips = slices.DeleteFunc(slices.Concat(tips, parents), func(id string) bool { return seen[id] })
	}
	return r.StretchOf(read), nil
}

// StretchOf orders commits by ancestry, and otherwise keeps their order.
func (r *Repo) StretchOf(commits []Logged) *Stretch {
	s := &Stretch{repo: r, index: make(map[string]int, len(commits))}
	children, waiting := make(map[string]int, len(commits)), map[string]Logged{}
	for _, c := range commits {
		for _, parent := range c.Parents {
			children[parent]++
		}
	}
	for _, c := range commits {
		if children[c.ID] > 0 {
			waiting[c.ID] = c
			continue
		}
		for ready := []Logged{c}; len(ready) > 0; ready = ready[1:] {
			s.index[ready[0].ID], s.Commits = len(s.Commits), append(s.Commits, ready[0])
			for _, id := range ready[0].Parents {
				children[id]--
				if parent, waits := waiting[id]; waits && children[id] == 0 {
					ready = append(ready, parent)
				}
			}
		}
	}
	return s
}

// MergeBase is Repo.MergeBase, without a process if the answer is in the stretch.
func (s *Stretch) MergeBase(a, b string) (string, error) {
	const fromA, fromB = 1, 2
	first, hasA := s.index[a]
	second, hasB := s.index[b]
	reached := map[string]int{a: fromA}
	reached[b] |= fromB
	for i := min(first, second); hasA && hasB && i < len(s.Commits); i++ {
		c := s.Commits[i]
		if reached[c.ID] == fromA|fromB {
			return c.ID, nil
		}
		for _, parent := range c.Parents {
			reached[parent] |= reached[c.ID]
		}
	}
	return s.repo.MergeBase(a, b)
}

// IsCutOff reports whether c only seems to be a first commit, because a shallow clone ends there.
func (r *Repo) IsCutOff(c Logged) (bool, error) {
	if len(c.Parents) > 0 || !r.IsShallow() {
		return false, nil
	}
	object, err := r.Objects.Read(c.ID, NoLimit)
	return object.Header("parent") != "", err
}
