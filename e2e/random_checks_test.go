package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|>{7})`)

// checkStep checks the promises that hold at every moment.
func (a *agent) checkStep() {
	notes := a.notes()
	for path, content := range notes {
		if conflictMarker.MatchString(content) {
			a.t.Fatalf("conflict markers: %s on %s holds %q", path, a.device.Name, content)
		}
	}
	a.checkPersonaSeen(notes)
	a.checkRemote()
}

// checkPersonaSeen wants review to show each persona line that was neither written here nor agreed to.
func (a *agent) checkPersonaSeen(notes map[string]string) {
	var review *reply
	for _, path := range personaPaths {
		foreign := tagsIn(notes[path]).without(a.known)
		if len(foreign) == 0 {
			continue
		}
		if review == nil {
			review = new(a.memory("review"))
		}
		for _, change := range review.Unreviewed {
			foreign = foreign.without(tagsIn(change.Diff))
		}
		if len(foreign) > 0 && !slices.ContainsFunc(review.Conflicts, func(c disputedFile) bool { return c.Path == path }) {
			a.t.Fatalf("an unseen persona change: %s on %s holds %s, and review shows %+v", path, a.device.Name, foreign.sorted(), *review)
		}
	}
}

// checkRemote wants every branch to have only grown, and no object to hold a secret.
func (e *episode) checkRemote() {
	branches := map[string]string{}
	for line := range strings.Lines(e.remote.Git("for-each-ref", "--format=%(refname) %(objectname)").OK().Stdout) {
		name, tip, _ := strings.Cut(strings.TrimSpace(line), " ")
		branches[name] = tip
	}
	for name, old := range e.branches {
		if tip := branches[name]; tip != old && e.remote.Git("merge-base", "--is-ancestor", old, tip).Code != 0 {
			e.t.Fatalf("the remote lost history: %s went from %s to %q", name, old, tip)
		}
	}
	e.branches = branches
	if len(e.secrets) == 0 {
		return
	}
	objects := e.remote.Git("cat-file", "--batch-all-objects", "--batch").OK().Stdout
	for _, secret := range e.secrets {
		if strings.Contains(objects, secret) {
			e.t.Fatalf("a leak: the remote holds %q", secret)
		}
	}
}

func (e *episode) checkConverged() {
	for _, a := range e.agents {
		head, dirty := a.device.Head(), a.device.Git("status", "--porcelain").OK().Stdout
		if tip := e.branches["refs/heads/main"]; head != tip || dirty != "" {
			e.t.Fatalf("no convergence: %s is at %s with the changes %q, and the remote at %s", a.device.Name, head, dirty, tip)
		}
		if got, want := a.notes(), e.agents[0].notes(); !maps.Equal(got, want) {
			e.t.Fatalf("no convergence: %s holds %q, and %s %q", a.device.Name, got, e.agents[0].device.Name, want)
		}
	}
}

// checkNothingLost wants each line that is owed in the folder, or where an agent put it aside: in a stash or on a side branch.
func (e *episode) checkNothingLost() {
	missing := e.owed.without(e.agents[0].tagsInFolder())
	for _, a := range e.agents {
		aside := strings.Fields(a.device.Git("stash", "list", "--format=%H").OK().Stdout)
		patches := a.device.Git(slices.Concat([]string{"log", "-m", "-U0", "--branches"}, aside, []string{"--not", "main"})...).OK()
		for line := range strings.Lines(patches.Stdout) {
			if strings.HasPrefix(line, "+") {
				missing = missing.without(tagsIn(line))
			}
		}
	}
	if len(missing) > 0 {
		e.t.Fatalf("lost lines: nobody deleted %s", missing.sorted())
	}
}
