package git

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A Step leads from one commit to another. From is "" for the empty tree.
type Step struct{ From, To string }

// DiffEach is Diff for many steps, which it shares out among a few processes.
func (r *Repo) DiffEach(steps []Step) (changes [][]Change, err error) {
	const worthAProcess = 100
	changes = make([][]Change, len(steps))
	var lines []string
	for i, step := range steps {
		if step.From != "" && len(steps) > shortLine {
			// Git repeats a line that names no commit, which tells two steps to one commit apart.
			lines = append(lines, fmt.Sprintf("#%d\n%s %s\n", i, step.To, step.From))
		} else if changes[i], err = r.Diff(step.From, step.To); err != nil {
			return nil, err
		}
	}
	var processes errgroup.Group
	for share := range slices.Chunk(lines, max(worthAProcess, 1+len(lines)/runtime.GOMAXPROCS(0))) {
		processes.Go(func() error {
			diff := r.git(rawDiff("diff-tree", "--stdin")...).Input(strings.Join(share, ""))
			diff.Env("GIT_FLUSH=0", "GIT_INDEX_FILE="+filepath.Join(r.Dir, "memory-no-index")) // it would read the index for nothing
			return diff.Stream(func(out io.Reader) error {
				return parseRaw(out, func(header string, change Change) {
					number, _, _ := strings.Cut(header[strings.LastIndexByte(header, '#')+1:], "\n")
					i, _ := strconv.Atoi(number) // it was written above
					changes[i] = append(changes[i], change)
				})
			})
		})
	}
	return changes, processes.Wait()
}

// A Rename is a file that got another path, and kept at least half of its content.
type Rename struct{ From, To string }

// Renames lists the files that git takes for renamed in a step between two commits.
func (r *Repo) Renames(step Step) (renames []Rename, err error) {
	fields, err := r.git("diff-tree", "-r", "-z", "--find-renames", "-l5000", "--diff-filter=R", "--name-status", step.From, step.To, "--").Records()
	for ; len(fields) >= 3; fields = fields[3:] {
		renames = append(renames, Rename{fields[1], fields[2]})
	}
	return renames, err
}
