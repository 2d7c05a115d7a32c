package git

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A Step leads from one commit to another. From is "" for the empty tree.
type Step struct{ From, To string }

// DiffEach is Diff for many steps, which it shares out among a few processes.
func (r *Repo) DiffEach(steps []Step) (changes [][]Change, err error) {
	const worthAProcess = 100
	changes = make([][]Change, len(steps))
	var rest []int
	for i, step := range steps {
		if step.From != "" && len(steps) > shortLine {
			rest = append(rest, i)
		} else if changes[i], err = r.Diff(step.From, step.To); err != nil {
			return nil, err
		}
	}
	var processes errgroup.Group
	for share := range slices.Chunk(rest, max(worthAProcess, 1+len(rest)/runtime.GOMAXPROCS(0))) {
		processes.Go(func() error { return r.diffSome(steps, share, changes) })
	}
	return changes, processes.Wait()
}

// diffSome fills in the changes at some indexes. Git heads each answer with the step's end alone.
// But it repeats a line that names no commit, which tells a second step to one commit from the first.
func (r *Repo) diffSome(steps []Step, indexes []int, changes [][]Change) error {
	var input strings.Builder
	byHeader := make(map[string]int, len(indexes))
	for _, i := range indexes {
		header := steps[i].To
		if _, isTaken := byHeader[header]; isTaken {
			header = fmt.Sprintf("#%d\n%s", i, header)
		}
		byHeader[header] = i
		input.WriteString(header + " " + steps[i].From + "\n")
	}
	diff := r.git(rawDiff("diff-tree", "--stdin", "--always")...).Input(input.String())
	diff.Env("GIT_FLUSH=0", "GIT_INDEX_FILE="+filepath.Join(r.Dir, "memory-no-index")) // it would read the index for nothing
	return diff.Stream(func(out io.Reader) error {
		return parseRaw(out, func(header string, change Change) {
			changes[byHeader[header]] = append(changes[byHeader[header]], change)
		})
	})
}

// A Rename is a file that got another path, and kept at least half of its content.
type Rename struct{ From, To string }

// Renames lists the files that git takes for renamed in a step between two commits.
func (r *Repo) Renames(step Step) ([]Rename, error) { return r.renames("", step.From, step.To, "--") }

func (r *Repo) renames(input string, args ...string) (renames []Rename, err error) {
	args = append([]string{"diff-tree", "-r", "-z", "--find-renames", "-l5000", "--diff-filter=R", "--name-status"}, args...)
	fields, err := r.git(args...).Input(input).Records()
	for ; len(fields) >= 3; fields = fields[3:] {
		renames = append(renames, Rename{fields[1], fields[2]})
	}
	return renames, err
}
