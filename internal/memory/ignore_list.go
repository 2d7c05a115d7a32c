package memory

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/files"
)

// The paths of `git memory ignore` stand between these lines, in .gitignore for
// every device and in info/exclude for this one. Git reads them as its own rules.
const (
	ignoreStart = "# >>> git-memory ignore, version 1. Each device keeps its own copy of these."
	ignoreEnd   = "# <<< git-memory ignore"
)

// An ignoreList is the text of a file of ignore rules, with our paths set apart.
type ignoreList struct {
	before, after string
	paths         []string
}

var escaped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(.)`) })

// literalRule is the ignore rule that matches one path and no other.
func literalRule(name string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?", "\r", "?").Replace(name)
}

// parseIgnoreList reads every block, since a merge can leave two. A line in one
// that is not a plain path is the owner's, and is kept after it.
func parseIgnoreList(text string) ignoreList {
	var list ignoreList
	var before, after strings.Builder
	others, inside := &before, false
	for line := range strings.Lines(text) {
		rule := asGitReads(line)
		if rule == ignoreStart || rule == ignoreEnd {
			others, inside = &after, rule == ignoreStart
			continue
		}
		if inside && len(rule) > 1 {
			if name := escaped().ReplaceAllString(rule[1:], "$1"); literalRule(name) == rule {
				list.paths = append(list.paths, strings.TrimSuffix(name, "/"))
				continue
			}
		}
		others.WriteString(line)
	}
	list.before, list.after = before.String(), after.String()
	return list
}

// asGitReads drops what an editor may put around a rule: spaces count at its end only after a backslash.
func asGitReads(line string) string {
	line = strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\uFEFF")
	rule := strings.TrimRight(line, " ")
	if strings.HasSuffix(rule, `\`) && rule != line {
		return rule + " "
	}
	return rule
}

func readIgnoreList(file string) (ignoreList, error) {
	if info, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return ignoreList{}, nil
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return parseIgnoreList(string(text)), err
}

func (l ignoreList) String() string {
	newline := "\n"
	if strings.Contains(l.before+l.after, "\r\n") {
		newline = "\r\n"
	}
	if l.before != "" && !strings.HasSuffix(l.before, "\n") {
		l.before += newline
	}
	lines := []string{ignoreStart}
	for _, path := range l.paths {
		lines = append(lines, literalRule(path))
	}
	return l.before + strings.Join(append(lines, ignoreEnd, ""), newline) + l.after
}

func editIgnoreList(file string, add, remove []string) error {
	list, err := readIgnoreList(file)
	if err != nil {
		return err
	}
	old := slices.Compact(slices.Sorted(slices.Values(list.paths)))
	list.paths = slices.DeleteFunc(slices.Concat(old, add), func(path string) bool { return IsWithin(path, remove) })
	if list.paths = slices.Compact(slices.Sorted(slices.Values(list.paths))); slices.Equal(list.paths, old) {
		return nil
	}
	var perm fs.FileMode
	if info, err := os.Stat(file); err == nil {
		perm = info.Mode().Perm()
	}
	return files.Write(file, []byte(list.String()), cmp.Or(perm, 0o644))
}

// IsWithin reports whether a slash path is one of places, or lies in one. "." holds all.
func IsWithin(path string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool {
		rest, found := strings.CutPrefix(path, place)
		return place == "." || found && (rest == "" || rest[0] == '/')
	})
}
