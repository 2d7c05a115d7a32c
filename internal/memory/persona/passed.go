package persona

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/git"
	"github.com/git-memory/git-memory/policy"
)

// passed holds, by path and oldest first, the versions that were in effect here
// unaccepted until others arrived. A change and its reversal cancel out in a
// diff, yet the agent has lived by the first, so the owner has to see the second.
type passed map[string][]git.Entry

// The record's message lists them, one to a line.
const passedLine = "passed %q %q %q\n"

func parsePassed(lines string) passed {
	p := passed{}
	for line := range strings.Lines(lines) {
		var path string
		var version git.Entry
		if _, err := fmt.Sscanf(line, passedLine, &version.Mode, &version.ID, &path); err == nil {
			p[path] = append(p[path], version)
		}
	}
	return p
}

func (p passed) message() string {
	var text strings.Builder
	text.WriteString(pendingMessage)
	for _, path := range slices.Sorted(maps.Keys(p)) {
		for _, version := range p[path] {
			fmt.Fprintf(&text, passedLine, version.Mode, version.ID, path)
		}
	}
	return text.String()
}

// commitRecord stores a pending record. A second parent holds the passed
// versions, which may be in no other commit by the time git next prunes.
func (l Ledger) commitRecord(tree, head string, p passed) (string, error) {
	parents, files := []string{head}, map[string]git.Entry{}
	for _, versions := range p {
		for _, version := range versions {
			if version.IsBlob() {
				files[version.ID] = git.Entry{Mode: git.ModeFile, ID: version.ID}
			}
		}
	}
	if len(files) > 0 {
		keeper, err := l.Repo.EditTree("", files)
		if err == nil {
			keeper, err = l.Repo.CommitTree(keeper, "git-memory: passed versions\n", git.Bookkeeper())
		}
		if err != nil {
			return "", err
		}
		parents = append(parents, keeper)
	}
	return l.Repo.CommitTree(tree, p.message(), git.Bookkeeper(), parents...)
}

// notePassed adds what awaited review when HEAD was at since, and has been replaced from elsewhere.
func (l Ledger) notePassed(rec *record, since string) error {
	head, err := l.Objects.Resolve("HEAD")
	if err != nil || head == "" || head == since {
		return err
	}
	if wentBack, err := l.Repo.IsAncestor(head, since); err != nil || wentBack {
		return err
	}
	awaited, err := l.Repo.Diff(rec.stored, since)
	if err != nil {
		return err
	}
	for _, change := range awaited {
		current, err := l.Objects.Lookup(head, change.Path)
		if err != nil {
			return err
		}
		if own, edited := rec.committed[change.Path]; current != change.New && (!edited || own != current) {
			rec.passed[change.Path] = append(rec.passed[change.Path], change.New)
		}
	}
	for path, own := range rec.committed { // this device has turned the change down
		if accepted, err := l.Objects.Lookup(rec.stored, path); err != nil {
			return err
		} else if own == accepted {
			delete(rec.passed, path)
		}
	}
	return nil
}

// withPassed adds to pending the persona files that only a passed version shows to have changed.
func (l Ledger) withPassed(rules *policy.Policy, rec record, head string, pending []git.Change) ([]git.Change, error) {
	for path, versions := range rec.passed {
		if slices.ContainsFunc(pending, func(change git.Change) bool { return change.Path == path }) {
			continue
		}
		current, err := l.Objects.Lookup(head, path)
		if err != nil {
			return nil, err
		}
		var changes []git.Change
		for _, version := range versions {
			if version != current {
				changes = append(changes, git.Change{Path: path, Old: version, New: current})
			}
		}
		if changes, err = l.Filter(rules, changes); err != nil {
			return nil, err
		} else if len(changes) > 0 {
			pending = append(pending, changes[len(changes)-1])
		}
	}
	return pending, nil
}
