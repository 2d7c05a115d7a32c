package memory

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-memory/git-memory/internal/files"
)

// The paths of `git memory ignore` stand between these lines, in .gitignore for
// every device and in info/exclude for this one. Git reads them as its own rules.
// Any other line there is the owner's, and is kept after the block.
var ignoreBlock = files.Block{
	Start:     "# >>> git-memory ignore, version 1. Each device keeps its own copy of these.",
	End:       "# <<< git-memory ignore",
	Owns:      func(rule string) bool { return len(rule) > 1 && literalRule(literalPath(rule)) == rule },
	KeepsCRLF: true,
}

// An ignoreList is the text of a file of ignore rules, with our paths set apart.
type ignoreList struct {
	files.Parts
	paths []string
}

var escaped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(.)`) })

// literalRule is the ignore rule that matches one path and no other.
func literalRule(name string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?", "\r", "?").Replace(name)
}

func literalPath(rule string) string { return escaped().ReplaceAllString(rule[1:], "$1") }

func parseIgnoreList(text string) ignoreList {
	list := ignoreList{Parts: ignoreBlock.Cut(text)}
	for _, rule := range list.Lines {
		list.paths = append(list.paths, strings.TrimSuffix(literalPath(rule), "/"))
	}
	return list
}

func readIgnoreList(file string) (ignoreList, error) {
	if info, err := os.Lstat(file); err == nil && info.IsDir() {
		return parseIgnoreList(""), nil
	}
	text, err := files.ReadText(file)
	return parseIgnoreList(text), err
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
	var rules []string
	for _, path := range list.paths {
		rules = append(rules, literalRule(path))
	}
	return files.Rewrite(file, list.With(rules...), 0o644)
}

// IsWithin reports whether a slash path is one of places, or lies in one. "." holds all.
func IsWithin(path string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool {
		rest, found := strings.CutPrefix(path, place)
		return place == "." || found && (rest == "" || rest[0] == '/')
	})
}
