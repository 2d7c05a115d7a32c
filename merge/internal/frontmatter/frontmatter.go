// Package frontmatter merges the YAML block at the top of a note key by key,
// keeping its comments and layout.
package frontmatter

import (
	"slices"
	"strings"

	"github.com/git-memory/git-memory/internal/markdown"
	"github.com/git-memory/git-memory/merge/internal/clash"
	"github.com/git-memory/git-memory/merge/internal/diff"
	"github.com/git-memory/git-memory/merge/internal/structured"
)

// Merge returns the merged block. Where the sides clash, it has ours.
func Merge(base, ours, theirs markdown.Frontmatter) (string, []clash.Clash) {
	if block, ok := diff.Pick(base, ours, theirs); ok {
		return block.String(), nil
	}
	fields, clashes := mergeFields(base.YAML, ours.YAML, theirs.YAML)
	clash.Shift(clashes, 1, 1)
	if !isYAML(fields) && isYAML(ours.YAML) && isYAML(theirs.YAML) {
		return ours.String(), append(clashes, clash.Between(clash.BreaksTheWhole, base.String(), ours.String(), theirs.String())...)
	}
	if fields == "" && (ours.Open == "" || theirs.Open == "") {
		return "", clashes
	}
	if ours.Open == "" {
		ours = theirs
	}
	return markdown.Frontmatter{Open: ours.Open, YAML: fields, Close: ours.Close}.String(), clashes
}

func isYAML(text string) bool {
	_, err := structured.YAML(text)
	return err == nil
}

func mergeFields(base, ours, theirs string) (string, []clash.Clash) {
	old, first, second := parseFields(base), parseFields(ours), parseFields(theirs)
	var merged strings.Builder
	var clashes []clash.Clash
	for _, key := range mergeOrder(old.keys, first.keys, second.keys) {
		a, b := first.byKey[key], second.byKey[key]
		text, found := mergeField(old.byKey[key].text, a.text, b.text)
		merged.WriteString(text)
		clashes = append(clashes, clash.Shift(found, a.line, b.line)...)
	}
	return merged.String(), clashes
}

// mergeOrder lists each name that either side has, once. If only one side
// changed the order of the old names, its order holds.
func mergeOrder(base, ours, theirs []string) []string {
	positions := make(map[string]int, len(base))
	for i, name := range base {
		positions[name] = i
	}
	keepsOrder := func(names []string) bool {
		old := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, ok := positions[name]; return !ok })
		return slices.IsSortedFunc(old, func(a, b string) int { return positions[a] - positions[b] })
	}
	if keepsOrder(ours) && !keepsOrder(theirs) {
		ours, theirs = theirs, ours
	}
	if !keepsOrder(ours) { // theirs gives only its new names
		theirs = diff.Distinct(slices.Concat(ours, theirs))[len(ours):]
	}
	return diff.Distinct(diff.Weave(ours, theirs, diff.InOrder))
}
